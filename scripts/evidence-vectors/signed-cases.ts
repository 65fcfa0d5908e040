import { createPrivateKey } from 'node:crypto';
import { fingerprint, sha256 } from '../../src/common/hashing.js';
import { sealBag } from '../../src/modules/evidence-bundles/format/bag.js';
import type { BundleFiles } from '../../src/modules/evidence-bundles/format/bundle-files.js';
import { keyIdOf, publicKeyOf } from '../../src/modules/evidence-bundles/format/signature.js';
import { rawZip } from './raw-zip.js';

const PKCS8_ED25519 = '302e020100300506032b657004220420';

/** Stands for a trusted signer that signs anything. It is no secret, and protects nothing. */
export const CARELESS_KEY = createPrivateKey({
  key: Buffer.from(PKCS8_ED25519 + sha256('test vectors'), 'hex'),
  format: 'der',
  type: 'pkcs8',
});
export const CARELESS_KEYS = {
  keys: [
    { kty: 'RSA' },
    { kty: 'OKP', crv: 'Ed25519', kid: keyIdOf(CARELESS_KEY), x: publicKeyOf(CARELESS_KEY) },
  ],
};

export const payloadOf = (files: BundleFiles) =>
  new Map([...files].filter(([path]) => path.startsWith('data/')));
export const documentIn = (files: BundleFiles) =>
  [...files.keys()].find((path) => path.startsWith('data/documents/'));

const RECORDS = ['task', 'request', 'events', 'runs', 'releases', 'report'];

function inserted({ task, events }, at: number, type: string, data: object) {
  events.splice(at, 0, { type, data: { ...events[at - 1].data, ...data } });
  events.forEach((event, version) => (event.data.version = version));
  task.version += 1;
}

function countedIn(length: (text: string) => number) {
  return ({ text, cited }) => {
    cited.startOffset = length(text.slice(0, text.indexOf(cited.quote)));
    cited.endOffset = cited.startOffset + length(cited.quote);
  };
}

const markdown =
  (from, to) =>
  ({ report }) =>
    (report.answerMarkdown = report.answerMarkdown.replace(from, to));
const AWKWARD = { '\ufffd': 1e21, '😀': 1e-7, é: '\u2028\x7f\x1f', 10: -0, 9: 2 ** 53 + 2 };

/** By verdict: edits of the records, after which every hash that the edit outdates is put right. */
const EDITS = {
  valid: {
    'later-field': ({ task }) => (task.later = true),
    'later-event': (bag) => inserted(bag, 1, 'task.noted', { note: AWKWARD }),
    'later-file': ({ raw }) => (raw['data/later.bin'] = Buffer.of(0xff)),
  },
  VERSION_UNSUPPORTED: { 'version-2': ({ task }) => (task.bundleVersion = 2) },
  FILE_MISSING: {
    'no-trace': ({ raw }) => (raw['data/trace.json'] = null),
    'no-report': ({ raw }) => (raw['data/report.json'] = null),
    'no-cited-document': ({ cited }) => (cited.documentVersion = '../task.json'),
  },
  FILE_MALFORMED: {
    'not-json': ({ raw }) => (raw['data/request.json'] = '{"question": "Why?", "n": NaN}'),
    'document-not-utf8': ({ raw, document }) => (raw[document] = Buffer.of(0xff)),
    'version-as-true': ({ task }) => (task.bundleVersion = true),
    'offset-negative': ({ text, cited }) => (cited.startOffset -= [...text].length),
    'quote-empty': ({ cited }) => Object.assign(cited, { quote: '', endOffset: cited.startOffset }),
  },
  EVENT_MISMATCH: {
    'event-dropped': ({ events }) => events.splice(1, 1),
    'event-wrong-hash': (bag) => (bag.afterHashing = () => (bag.events[0].data.stage = 'done')),
    'event-of-another-task': ({ events }) => (events[1].data.taskId = 'task-other'),
    'event-unlawful': ({ events }) => (events[1].type = 'task.stage_changed'),
    'event-unknown-with-new-status': ({ events }) => (events[1].type = 'task.noted'),
    'event-after-the-end': (bag) => inserted(bag, bag.events.length, 'task.noted', {}),
    'events-unfinished': ({ events }) => events.pop(),
    'events-end-otherwise': ({ task }) => (task.status = 'failed'),
  },
  RUN_MISMATCH: {
    'run-dropped': ({ runs }) => runs.pop(),
    'run-on-another-corpus': ({ runs }) => (runs[0].corpusVersion = 'corpus-other'),
    'release-dropped': ({ releases }) => releases.pop(),
    'policy-changed': ({ releases }) =>
      Object.assign(releases[0], { abridged: false, policyBundle: {} }),
  },
  REPORT_MISMATCH: {
    'report-swapped': (bag) => (bag.afterHashing = () => (bag.report.answer = 'No.')),
    'report-of-another-question': ({ request }) => (request.question = 'Why?'),
    'report-of-another-run': ({ report }) => (report.runId = 'run-other'),
    'report-without-claims': ({ report }) => (report.claims = []),
    'claim-without-citation': ({ report }) => (report.claims[0].citations = []),
    'markdown-says-more': markdown(/^/, 'Not so: '),
    'markdown-says-otherwise': markdown('1200', '1300'),
    'markdown-struck-out': markdown('1200', '~~1200~~'),
    'markdown-with-html': markdown('1200', '<del>1200</del>'),
    'markdown-links-elsewhere': markdown('docs.example.com', 'docs.example.net'),
    'markdown-wrong-marker': markdown('[1\\]', '[2\\]'),
  },
  CITATION_MISMATCH: {
    'offsets-in-utf16': countedIn((text) => text.length),
    'offsets-in-bytes': countedIn((text) => Buffer.byteLength(text)),
    'offsets-in-graphemes': countedIn((text) => [...new Intl.Segmenter().segment(text)].length),
    'offset-past-the-end': (bag) => {
      bag.text = [...bag.text].slice(0, bag.cited.endOffset).join('');
      Object.assign(bag.cited, { endOffset: bag.cited.endOffset + 1, suffix: '' });
    },
    'document-normalised': (bag) => (bag.text = bag.text.normalize('NFD')),
    'document-says-otherwise': (bag) => (bag.text = bag.text.replace('1200', '1300')),
    'quote-wrong-hash': ({ cited }) => (cited.quoteSha256 = sha256(cited.quote.normalize('NFD'))),
    'quote-wrong-prefix': ({ cited }) => (cited.prefix = 'It is false that '),
    'quote-wrong-suffix': ({ cited }) => (cited.suffix = ' Or not.'),
    'quote-from-another-scope': ({ cited }) => (cited.scope = 'other'),
    'lead-misquoted': ({ report, cited }) => report.leads.push({ ...cited, quote: 'x' }),
  },
};

/** Bundles whose signature is good, so that only the later checks can find their faults. */
export function signedCases(files: BundleFiles) {
  return Object.entries(EDITS).flatMap(([reason, edits]) =>
    Object.entries(edits).map(([name, edit]) => [
      name,
      reason === 'valid' ? null : reason,
      signedAfter(files, edit),
    ]),
  );
}

function signedAfter(files: BundleFiles, edit): Buffer {
  const document = documentIn(files);
  const bag = Object.fromEntries(
    RECORDS.map((name) => [name, JSON.parse(String(files.get(`data/${name}.json`)))]),
  );
  const ending = bag.events.at(-1).data;
  const [cited] = bag.report.claims[0].citations;
  edit(Object.assign(bag, { document, text: String(files.get(document)), cited, raw: {} }));

  bag.task.reportSha256 = ending.artifactSha256 = sha256(JSON.stringify(bag.report));
  for (const event of bag.events) event.payloadSha256 = fingerprint(event.data);
  bag.afterHashing?.();

  const records = RECORDS.map((name) => [`data/${name}.json`, JSON.stringify(bag[name])]);
  const edited = new Map([
    ...payloadOf(files),
    ...records,
    [document, bag.text],
    ...Object.entries(bag.raw),
  ]);
  const payload = [...edited]
    .filter(([, content]) => content !== null)
    .map(([path, content]) => [path, Buffer.from(content)]);
  return rawZip(sealBag(new Map(payload), {}, CARELESS_KEY));
}
