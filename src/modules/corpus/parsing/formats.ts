/** Raise it whenever the same bytes would give another text or other blocks. */
export const PARSER_VERSION = '1';

const FORMATS = [
  {
    format: 'markdown',
    mediaTypes: ['text/markdown', 'text/x-markdown'],
    extensions: ['md', 'markdown', 'mdown', 'mkd'],
  },
  { format: 'mdx', mediaTypes: ['text/mdx'], extensions: ['mdx'] },
  { format: 'text', mediaTypes: ['text/plain'], extensions: ['txt', 'text'] },
  { format: 'rst', mediaTypes: ['text/x-rst', 'text/prs.fallenstein.rst'], extensions: ['rst'] },
  {
    format: 'asciidoc',
    mediaTypes: ['text/asciidoc', 'text/x-asciidoc'],
    extensions: ['adoc', 'asciidoc'],
  },
  {
    format: 'html',
    mediaTypes: ['text/html', 'application/xhtml+xml'],
    extensions: ['html', 'htm', 'xhtml'],
  },
  { format: 'pdf', mediaTypes: ['application/pdf'], extensions: ['pdf'] },
  {
    format: 'docx',
    mediaTypes: ['application/vnd.openxmlformats-officedocument.wordprocessingml.document'],
    extensions: ['docx'],
  },
] as const;

type Format = (typeof FORMATS)[number]['format'];

export const SUPPORTED_EXTENSIONS: readonly string[] = FORMATS.flatMap((entry) => entry.extensions);

/**
 * A known media type decides, and otherwise the id's extension. `text/plain` yields to the
 * extension, because HTTP clients send it for any string.
 */
export function formatOf(documentId: string, mediaType?: string): Format | undefined {
  const essence = mediaType?.split(';')[0]?.trim().toLowerCase();
  const extension = /\.(\w+)$/.exec(documentId.replace(/\.rst\.txt$/, '.rst'))?.[1]?.toLowerCase();
  const declared = FORMATS.find((entry) => entry.mediaTypes.some((type) => type === essence));
  const named = FORMATS.find((entry) => entry.extensions.some((known) => known === extension));
  return (declared?.format === 'text' ? (named ?? declared) : (declared ?? named))?.format;
}
