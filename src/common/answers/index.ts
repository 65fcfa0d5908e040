export type * from './answer-blocks.js';
export * from './blocks-of.js';
export * from './confidence.js';
export { matchesClaims } from './matches-claims.js';
export { citesOcr, OCR_NOTE } from './ocr-note.js';
export * from './sources.js';
export { writeMarkdown } from './write-markdown.js';
