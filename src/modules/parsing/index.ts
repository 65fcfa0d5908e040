// Parsing turns a file's bytes into stored text, sections, blocks and chunks, on worker threads,
// and masks the secrets in it. It also assembles the pages of documentation sites: their includes,
// links and anchors. It has no tables of its own.

export { CHUNKER_VERSION } from './chunk-document.js';
export { isOpenApi } from './data/is-openapi.js';
export type * from './document-model.js';
export type { Draft, Upload } from './draft.js';
export { extensionOf, formatOf, isOutdated, PARSER_VERSIONS } from './formats.js';
export { MEBIBYTE, PARSING_LIMITS } from './limits.js';
export { Illustrations, isPicture, isSkippableFailure } from './ocr/illustrations.js';
export { isIcon, pageSizesOf } from './ocr/picture-file.js';
export { ParserPool } from './parser-pool.js';
export { ParsingModule } from './parsing.module.js';
export * from './rendering.js';
export { assemblePages, type Assembly } from './sites/assemble-pages.js';
export type { FileTree } from './sites/file-tree.js';
export { withIncludedIds } from './sites/page-note.js';
export { pageUrl } from './sites/page-url.js';
export type { PageAddress } from './sites/site.js';
export { hashesIn, SKETCH_SIZE, sketchOf } from './sketch.js';
export { isSuperseded } from './superseded.js';
