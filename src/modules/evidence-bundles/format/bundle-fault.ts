/**
 * The ways in which verification can fail. docs/evidence.md defines each, and the test vectors
 * check that every verifier agrees.
 */
export type FaultCode =
  | 'ZIP_UNREADABLE'
  | 'ZIP_UNSAFE'
  | 'ZIP_TOO_LARGE'
  | 'KEY_UNKNOWN'
  | 'SIGNATURE_INVALID'
  | 'FILE_MISSING'
  | 'FILE_MALFORMED'
  | 'FILE_ALTERED'
  | 'FILE_UNSIGNED'
  | 'VERSION_UNSUPPORTED'
  | 'EVENT_MISMATCH'
  | 'RUN_MISMATCH'
  | 'REPORT_MISMATCH'
  | 'CITATION_MISMATCH';

/** The first thing that is wrong with a bundle. The message names the file or the citation. */
export class BundleFault extends Error {
  constructor(
    readonly code: FaultCode,
    message: string,
  ) {
    super(message);
  }
}

export function assertThat(condition: unknown, code: FaultCode, fault: string): asserts condition {
  if (!condition) throw new BundleFault(code, fault);
}
