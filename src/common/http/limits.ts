export const MAX_JSON_BYTES = 1024 * 1024;
export const MAX_HEADER_BYTES = 16 * 1024;
/** Of one path segment after decoding, such as a document id. */
export const MAX_SEGMENT_LENGTH = 4096;
