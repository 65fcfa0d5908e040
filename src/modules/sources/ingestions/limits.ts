export const INGESTION_LIMITS = {
  files: 100_000,
  /** The total size of the files that are sent or fetched for one ingestion. */
  stagedBytes: 8 * 2 ** 30,
  /** The files in one request. */
  batchFiles: 2000,
  /** Times in a row that a worker may stop without having read a file. */
  attempts: 10,
} as const;
