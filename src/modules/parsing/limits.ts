export const MEBIBYTE = 1024 * 1024;

export const PARSING_LIMITS = {
  fileBytes: 64 * MEBIBYTE,
  /** Of the stored text, in UTF-16 units. */
  textLength: 16_000_000,
  /** Of the deflated streams of a PDF. */
  expandedBytes: 256 * MEBIBYTE,
  /** Of the XML in an Office file. */
  officeBytes: 128 * MEBIBYTE,
  officeParts: 20_000,
  /** Of the XML that has to be held at once, such as a style sheet or an equation. */
  officeElements: 500_000,
  /** Of an OpenAPI description in YAML, which takes far more memory to parse than JSON does. */
  yamlLength: 8 * MEBIBYTE,
  /** Of the paragraphs and cells of an Office or CSV file. */
  pieces: 1_000_000,
  /** Of the pages of one document that need OCR. */
  ocrPages: 200,
  /** Of one run of Tesseract. */
  ocrPageSeconds: 120,
  /** Of one page of a picture. */
  pixels: 50_000_000,
  /** Of a table. */
  columns: 256,
  /** Of elements, lists and quotations. */
  nesting: 512,
  /** Of a parser's heap, and of what the process grows by while a PDF is read. */
  memoryMebibytes: 1024,
  seconds: 120,
} as const;
