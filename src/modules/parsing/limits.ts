export const MEBIBYTE = 1024 * 1024;

export const PARSING_LIMITS = {
  fileBytes: 64 * MEBIBYTE,
  /** The length of the stored text, in UTF-16 units. */
  textLength: 16_000_000,
  /** The inflated size of a PDF's streams. */
  expandedBytes: 256 * MEBIBYTE,
  /** The size of the XML in an Office file. */
  officeBytes: 128 * MEBIBYTE,
  officeParts: 20_000,
  /** The XML elements that are held at once, as for a style sheet or an equation. */
  officeElements: 500_000,
  /**
   * The length of an OpenAPI description in YAML, which takes far more memory to parse than JSON.
   */
  yamlLength: 8 * MEBIBYTE,
  /** The paragraphs and cells of an Office or CSV file. */
  pieces: 1_000_000,
  /** The pages of one document that need OCR. */
  ocrPages: 200,
  /** The time for one run of Tesseract. */
  ocrPageSeconds: 120,
  /** The pixels in one page of a picture. */
  pixels: 50_000_000,
  /** The columns of a table. */
  columns: 256,
  /** The depth of elements, lists and quotations. */
  nesting: 512,
  /** The size of a parser's heap, and the most that the process may grow by while a PDF is read. */
  memoryMebibytes: 1024,
  seconds: 120,
} as const;
