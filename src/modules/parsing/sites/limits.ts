import { MEBIBYTE } from '../limits.js';

/**
 * The size limit of a configuration. It is parsed on the caller's thread, for up to half a second.
 */
export const CONFIGURATION_KIBIBYTES = 256;

/** The limits on the includes of one page. */
export const SITE_LIMITS = {
  includes: 500,
  /** The depth of includes within includes. */
  depth: 16,
  /** The size of one included file. */
  fileBytes: 4 * MEBIBYTE,
  /** The length of all included text, in UTF-16 units. */
  textLength: 4_000_000,
  /** The size of all files that are read, which may be far more than is taken from them. */
  readBytes: 64 * MEBIBYTE,
  warnings: 10,
} as const;
