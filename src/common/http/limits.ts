export const MAX_JSON_BYTES = 1024 * 1024;
export const MAX_HEADER_BYTES = 16 * 1024;
/** The length of one decoded path segment, such as a document id. */
export const MAX_SEGMENT_LENGTH = 4096;
