import { sealBag } from '../../src/modules/evidence-bundles/format/bag.js';
import type { BundleFiles } from '../../src/modules/evidence-bundles/format/bundle-files.js';
import { rawZip } from './raw-zip.js';
import { CARELESS_KEY, documentIn, payloadOf } from './signed-cases.js';

/** What someone without the service's key can do to a genuine bundle. */
export function tamperedCases(files: BundleFiles) {
  const document = documentIn(files);
  const changing = (...changes) => rawZip(new Map([...files, ...changes]));
  const without = (path: string) => rawZip([...files].filter(([name]) => name !== path));
  const replaced = (path: string, from, to) => [
    path,
    Buffer.from(String(files.get(path)).replace(from, to)),
  ];

  const forgery = replaced(document, '1200', '1300');
  const resealed = sealBag(new Map([...payloadOf(files), forgery]), {}, CARELESS_KEY);
  const recomputing = (...tags: string[]) =>
    changing(forgery, ...tags.map((tag) => [tag, resealed.get(tag)]));
  const manifests = ['manifest-sha256.txt', 'bag-info.txt', 'tagmanifest-sha256.txt'];
  const strangersSignature = String(resealed.get('signature.txt')).slice(43);
  // The next digit of base64 differs only in bits that a lax decoder drops.
  const respelt = (digit: string) => String.fromCharCode(digit.charCodeAt(0) + 1);

  return [
    ['altered-document', 'FILE_ALTERED', changing(forgery)],
    ['altered-report', 'FILE_ALTERED', changing(replaced('data/report.json', /1200/g, '1300'))],
    ['altered-bag-info', 'FILE_ALTERED', changing(replaced('bag-info.txt', 'task-', 'tusk-'))],
    ['altered-manifest', 'FILE_ALTERED', recomputing(manifests[0])],
    ['altered-tag-manifest', 'SIGNATURE_INVALID', recomputing(...manifests)],
    ['signed-by-a-stranger', 'KEY_UNKNOWN', recomputing(...manifests, 'signature.txt')],
    [
      'signature-of-a-stranger',
      'SIGNATURE_INVALID',
      changing(replaced('signature.txt', / [^]*/, strangersSignature)),
    ],
    [
      'signature-respelt',
      'SIGNATURE_INVALID',
      changing(replaced('signature.txt', /.(?===)/, respelt)),
    ],
    [
      'signature-with-a-second-line',
      'SIGNATURE_INVALID',
      changing(replaced('signature.txt', /\n/, '\n\n')),
    ],
    ['removed-signature', 'FILE_MISSING', without('signature.txt')],
    ['removed-declaration', 'FILE_MISSING', without('bagit.txt')],
    ['removed-document', 'FILE_MISSING', without(document)],
    ['added-payload-file', 'FILE_UNSIGNED', changing(['data/extra.txt', 'x'])],
    ['added-tag-file', 'FILE_UNSIGNED', changing(['fetch.txt', 'x'])],
  ];
}
