import type { KeyObject } from 'node:crypto';
import { sha256 } from '../../../common/hashing.js';
import { assertThat } from './bundle-fault.js';
import { type BundleFiles, fileAt, textAt } from './bundle-files.js';
import { checkSignature, SIGNATURE, signatureOf } from './signature.js';

export const DECLARATION = 'bagit.txt';
const INFO = 'bag-info.txt';
const MANIFEST = 'manifest-sha256.txt';
const TAG_MANIFEST = 'tagmanifest-sha256.txt';

export function bytesIn(files: BundleFiles): number {
  return [...files.values()].reduce((sum, { length }) => sum + length, 0);
}

/**
 * Wraps `payload` in a signed BagIt bag (RFC 8493). Its paths must start with `data/` and need no
 * escaping. The signature covers the tag manifest, which covers the manifest, which covers the
 * payload.
 */
export function sealBag(
  payload: BundleFiles,
  info: Record<string, string>,
  privateKey: KeyObject,
): BundleFiles {
  const tags = new Map([
    [DECLARATION, tagFileOf({ 'BagIt-Version': '1.0', 'Tag-File-Character-Encoding': 'UTF-8' })],
    [INFO, tagFileOf({ ...info, 'Payload-Oxum': `${bytesIn(payload)}.${payload.size}` })],
    [MANIFEST, manifestOf(payload)],
  ]);
  const tagManifest = manifestOf(tags);
  return new Map([
    ...tags,
    [TAG_MANIFEST, tagManifest],
    [SIGNATURE, signatureOf(tagManifest, privateKey)],
    ...payload,
  ]);
}

/** Checks that the files are exactly those that a trusted key signed, and returns that key's id. */
export function checkSeal(files: BundleFiles, trusted: KeyObject[]): string {
  assertThat(
    files.has(DECLARATION),
    'FILE_MISSING',
    `It has no ${DECLARATION}, so it is not an evidence bundle.`,
  );
  const keyId = checkSignature(fileAt(files, TAG_MANIFEST), fileAt(files, SIGNATURE), trusted);
  const tags = checkManifest(files, TAG_MANIFEST);
  assertThat(
    tags.includes(MANIFEST),
    'FILE_UNSIGNED',
    `${TAG_MANIFEST} does not list ${MANIFEST}.`,
  );
  const signed = new Set([TAG_MANIFEST, SIGNATURE, ...tags, ...checkManifest(files, MANIFEST)]);
  for (const path of files.keys())
    assertThat(
      signed.has(path),
      'FILE_UNSIGNED',
      `${path} is in no manifest. It was added after the signing.`,
    );
  return keyId;
}

/** Checks the hash of each file that a manifest lists, and returns their paths. */
function checkManifest(files: BundleFiles, manifest: string): string[] {
  const lines = textAt(files, manifest).trimEnd().split('\n');
  return lines.map((line, index) => {
    const [, hash, path] = /^([\da-f]{64}) +(.+)$/.exec(line) ?? [];
    assertThat(
      hash && path,
      'FILE_MALFORMED',
      `Line ${index + 1} of ${manifest} is not a hash and a path.`,
    );
    assertThat(
      sha256(fileAt(files, path)) === hash,
      'FILE_ALTERED',
      `${path} does not match its hash in ${manifest}.`,
    );
    return path;
  });
}

function manifestOf(files: BundleFiles): Buffer {
  return Buffer.from([...files].map(([path, bytes]) => `${sha256(bytes)}  ${path}\n`).join(''));
}

function tagFileOf(values: Record<string, string>): Buffer {
  const lines = Object.entries(values).map(([label, value]) => `${label}: ${value}\n`);
  return Buffer.from(lines.join(''));
}
