import { installedLanguages } from './ocr/tesseract.js';

/** Raise a format's version whenever the same bytes would give another text or other blocks. */
const FORMATS = [
  {
    format: 'markdown',
    version: 4,
    mediaTypes: ['text/markdown', 'text/x-markdown'],
    extensions: ['md', 'markdown', 'mdown', 'mkd'],
  },
  { format: 'mdx', version: 4, mediaTypes: ['text/mdx'], extensions: ['mdx'] },
  { format: 'text', version: 3, mediaTypes: ['text/plain'], extensions: ['txt', 'text'] },
  {
    format: 'rst',
    version: 4,
    mediaTypes: ['text/x-rst', 'text/prs.fallenstein.rst'],
    extensions: ['rst'],
  },
  {
    format: 'asciidoc',
    version: 3,
    mediaTypes: ['text/asciidoc', 'text/x-asciidoc'],
    extensions: ['adoc', 'asciidoc'],
  },
  {
    format: 'html',
    version: 3,
    mediaTypes: ['text/html', 'application/xhtml+xml'],
    extensions: ['html', 'htm', 'xhtml'],
  },
  { format: 'pdf', version: 4, mediaTypes: ['application/pdf'], extensions: ['pdf'] },
  {
    format: 'docx',
    version: 3,
    mediaTypes: ['application/vnd.openxmlformats-officedocument.wordprocessingml.document'],
    extensions: ['docx'],
  },
  {
    format: 'csv',
    version: 2,
    mediaTypes: ['text/csv', 'text/tab-separated-values'],
    extensions: ['csv', 'tsv'],
    isNew: true,
  },
  {
    format: 'xlsx',
    version: 2,
    mediaTypes: ['application/vnd.openxmlformats-officedocument.spreadsheetml.sheet'],
    extensions: ['xlsx'],
    isNew: true,
  },
  {
    format: 'pptx',
    version: 2,
    mediaTypes: ['application/vnd.openxmlformats-officedocument.presentationml.presentation'],
    extensions: ['pptx'],
    isNew: true,
  },
  {
    format: 'notebook',
    version: 1,
    mediaTypes: ['application/x-ipynb+json'],
    extensions: ['ipynb'],
    isNew: true,
  },
  {
    format: 'openapi',
    version: 1,
    mediaTypes: ['application/openapi+yaml', 'application/openapi+json'],
    extensions: ['yaml', 'yml', 'json'],
    isNew: true,
  },
  {
    format: 'picture',
    version: 1,
    mediaTypes: ['image/png', 'image/jpeg', 'image/tiff', 'image/webp', 'image/bmp'],
    extensions: ['png', 'jpg', 'jpeg', 'tif', 'tiff', 'webp', 'bmp'],
    isNew: true,
  },
] as const;

type Format = (typeof FORMATS)[number]['format'];

export const SUPPORTED_EXTENSIONS: readonly string[] = FORMATS.flatMap((entry) => entry.extensions);

/**
 * A known media type decides, and otherwise the id's extension. `text/plain` yields to the
 * extension, because HTTP clients send it for any string, except that any YAML or JSON may be text.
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

/** Whether the file is in a format that release 1 skipped. */
export function needsConsent(documentId: string): boolean {
  const format = formatOf(documentId);
  return FORMATS.some((entry) => entry.format === format && 'isNew' in entry);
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

/** Whether the parser that read a document has changed since. Every parser of release 1 has. */
export function isOutdated(parserVersion: string): boolean {
  if (parserVersion === PDF_WITHOUT_OCR) return installedLanguages().length > 0;
  return ![...VERSIONS.values()].includes(parserVersion);
}
