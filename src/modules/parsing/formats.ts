import { installedLanguages } from './ocr/tesseract.js';

interface FormatDefinition {
  format: string;
  /** Raise it whenever the same bytes would give another text or other blocks. */
  version: number;
  mediaTypes: readonly string[];
  /** The first is the usual one. */
  extensions: readonly string[];
  /**
   * Whether `footnote ingest` waits for `--new-formats` before it adds a folder's first such file to
   * a scope that has documents. Set it for every format that you add, or an upgrade would publish
   * files that earlier ingests skipped.
   */
  needsOptIn: boolean;
}

export const FORMATS = [
  {
    format: 'markdown',
    version: 4,
    mediaTypes: ['text/markdown', 'text/x-markdown'],
    extensions: ['md', 'markdown', 'mdown', 'mkd'],
    needsOptIn: false,
  },
  { format: 'mdx', version: 4, mediaTypes: ['text/mdx'], extensions: ['mdx'], needsOptIn: false },
  {
    format: 'text',
    version: 3,
    mediaTypes: ['text/plain'],
    extensions: ['txt', 'text'],
    needsOptIn: false,
  },
  {
    format: 'rst',
    version: 4,
    mediaTypes: ['text/x-rst', 'text/prs.fallenstein.rst'],
    extensions: ['rst'],
    needsOptIn: false,
  },
  {
    format: 'asciidoc',
    version: 3,
    mediaTypes: ['text/asciidoc', 'text/x-asciidoc'],
    extensions: ['adoc', 'asciidoc'],
    needsOptIn: false,
  },
  {
    format: 'html',
    version: 3,
    mediaTypes: ['text/html', 'application/xhtml+xml'],
    extensions: ['html', 'htm', 'xhtml'],
    needsOptIn: false,
  },
  {
    format: 'pdf',
    version: 4,
    mediaTypes: ['application/pdf'],
    extensions: ['pdf'],
    needsOptIn: false,
  },
  {
    format: 'docx',
    version: 3,
    mediaTypes: ['application/vnd.openxmlformats-officedocument.wordprocessingml.document'],
    extensions: ['docx'],
    needsOptIn: false,
  },
  {
    format: 'csv',
    version: 2,
    mediaTypes: ['text/csv', 'text/tab-separated-values'],
    extensions: ['csv', 'tsv'],
    needsOptIn: true,
  },
  {
    format: 'xlsx',
    version: 2,
    mediaTypes: ['application/vnd.openxmlformats-officedocument.spreadsheetml.sheet'],
    extensions: ['xlsx'],
    needsOptIn: true,
  },
  {
    format: 'pptx',
    version: 2,
    mediaTypes: ['application/vnd.openxmlformats-officedocument.presentationml.presentation'],
    extensions: ['pptx'],
    needsOptIn: true,
  },
  {
    format: 'notebook',
    version: 1,
    mediaTypes: ['application/x-ipynb+json'],
    extensions: ['ipynb'],
    needsOptIn: true,
  },
  {
    format: 'openapi',
    version: 1,
    mediaTypes: ['application/openapi+yaml', 'application/openapi+json'],
    extensions: ['yaml', 'yml', 'json'],
    needsOptIn: true,
  },
  {
    format: 'picture',
    version: 1,
    mediaTypes: ['image/png', 'image/jpeg', 'image/tiff', 'image/webp', 'image/bmp'],
    extensions: ['png', 'jpg', 'jpeg', 'tif', 'tiff', 'webp', 'bmp'],
    needsOptIn: true,
  },
] as const satisfies readonly FormatDefinition[];

type Format = (typeof FORMATS)[number]['format'];

export const SUPPORTED_EXTENSIONS: readonly string[] = FORMATS.flatMap((entry) => entry.extensions);

/**
 * A known media type decides, and otherwise the id's extension. `text/plain` yields to the
 * extension, because HTTP clients send it for any string. It does not yield to `.yaml` or `.json`:
 * those mean OpenAPI here, and `text/plain` is the way to store any other such file.
 */
export function formatOf(documentId: string, mediaType?: string): Format | undefined {
  const essence = mediaType?.split(';')[0]?.trim().toLowerCase();
  const extension = /\.(\w+)$/.exec(documentId.replace(/\.rst\.txt$/, '.rst'))?.[1]?.toLowerCase();
  const declared = FORMATS.find((entry) => entry.mediaTypes.some((type) => type === essence));
  const named = FORMATS.find((entry) => entry.extensions.some((known) => known === extension));
  const defersToExtension = declared?.format === 'text' && named?.format !== 'openapi';
  return (defersToExtension ? (named ?? declared) : (declared ?? named))?.format;
}

/** A format's usual extension, such as `md`. */
export function extensionOf(format: Format): string | undefined {
  return FORMATS.find((entry) => entry.format === format)?.extensions[0];
}

export function needsOptIn(documentId: string): boolean {
  const format = formatOf(documentId);
  return FORMATS.some((entry) => entry.format === format && entry.needsOptIn);
}

const VERSIONS = new Map(FORMATS.map(({ format, version }) => [format, `${format}-${version}`]));

export const PARSER_VERSIONS = [...VERSIONS.values()].join(' ');

/**
 * The parser version of a PDF whose scanned pages were left unread. It is outdated once Tesseract
 * is installed.
 */
export const PDF_WITHOUT_OCR = `${VERSIONS.get('pdf') ?? ''}-without-ocr`;

/** The version of the parser for a file, such as `pdf-2`. */
export function parserVersionOf(documentId: string, mediaType?: string): string | undefined {
  const format = formatOf(documentId, mediaType);
  return format && VERSIONS.get(format);
}

/** Whether the parser that read a document has changed since. Every parser of 0.1.0 has. */
export function isOutdated(parserVersion: string): boolean {
  if (parserVersion === PDF_WITHOUT_OCR) return installedLanguages().length > 0;
  return ![...VERSIONS.values()].includes(parserVersion);
}
