import { MEBIBYTE } from '../limits.js';

/** It is parsed on the caller's thread, which YAML of this size holds for about half a second. */
export const CONFIGURATION_KIBIBYTES = 256;

/** Each is for one page. */
export const SITE_LIMITS = {
  includes: 500,
  /** Of includes within includes. */
  depth: 16,
  /** Of one included file. */
  fileBytes: 4 * MEBIBYTE,
  /** Of all the included text, in UTF-16 units. */
  textLength: 4_000_000,
  /** Of the files that are read for it, which may be far more than it takes from them. */
  readBytes: 64 * MEBIBYTE,
  warnings: 10,
} as const;
