import { MEBIBYTE, PARSING_LIMITS } from '../../parsing/limits.js';

export const UPLOAD_LIMITS = {
  documentBytes: PARSING_LIMITS.fileBytes,
  batchDocuments: 200,
  /** The size of the JSON body of a batch or of a publication. */
  jsonBytes: 16 * MEBIBYTE,
  /** The documents in each of `put` and `retire`. */
  publicationDocuments: 50_000,
  groups: 100,
} as const;
