/** docs/evidence.md says when each applies, and the test vectors hold every verifier to that. */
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

export function assertThat(holds: unknown, code: FaultCode, fault: string): asserts holds {
  if (!holds) throw new BundleFault(code, fault);
}
