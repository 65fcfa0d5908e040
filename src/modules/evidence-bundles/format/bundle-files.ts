import { assertThat, BundleFault } from './bundle-fault.js';

/** The contents of a bundle's files, by path from the root of the bag. */
export type BundleFiles = ReadonlyMap<string, Buffer>;

export const BUNDLE_LIMITS = { entries: 1000, mebibytes: 256 };

/**
 * Whether a bundle is within the verifier's limits. The service checks this too, so it issues
 * nothing that cannot be verified.
 */
export function fitsLimits(entries: number, bytes: number): boolean {
  return entries <= BUNDLE_LIMITS.entries && bytes <= BUNDLE_LIMITS.mebibytes * 2 ** 20;
}

export function fileAt(files: BundleFiles, path: string): Buffer {
  const bytes = files.get(path);
  assertThat(bytes, 'FILE_MISSING', `${path} is missing.`);
  return bytes;
}

export function textAt(files: BundleFiles, path: string): string {
  const bytes = fileAt(files, path);
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new BundleFault('FILE_MALFORMED', `${path} is not UTF-8.`);
  }
}
