import { formatOf } from '../formats.js';

/** The formats whose source names the pictures that it shows. */
const SHOWS_PICTURES = ['markdown', 'mdx', 'rst', 'asciidoc', 'html', 'notebook'];
const ENDING = /\.(?:png|jpe?g|tiff?|webp|bmp)\b/gi;
/** What stands before a picture that is shown, and not only linked to or spoken of. */
const SHOWN =
  /!\[|<(?:img|image|picture|source|ri:attachment)\b|\b(?:image|figure|img)::?|\b(?:src|srcset|logo|icon|cover|thumbnail|sources)\s*[=:]|url\(|\b(?:from|require)\W|^\s*\[[^\]]+\]:/i;
const UNREADABLE =
  /^(?:UNSUPPORTED_FORMAT|DOCUMENT_(?:HAS_NO_TEXT|DAMAGED|TOO_LARGE|TOO_COMPLEX))$/;
const MAX_TAG_LENGTH = 400;
/** A name may hold spaces, so each place where it could start is tried. */
const NAME_START = /[\s/\\("'<=:[]/g;

export function isPicture(documentId: string): boolean {
  return formatOf(documentId) === 'picture';
}

/**
 * Whether an error only skips the file. Most pictures are not documents, so an unreadable one fails
 * no ingest.
 */
export function isSkippableFailure(documentId: string, code: string): boolean {
  return isPicture(documentId) && UNREADABLE.test(code);
}

/**
 * Collects the pictures that pages show. These are not documents: the sample values in screenshots
 * and diagrams would pass for facts. They are matched by file name, since each site generator has
 * its own folders for them.
 */
export class Illustrations {
  private readonly names = new Set<string>();

  static mayShowPictures(documentId: string): boolean {
    return SHOWS_PICTURES.includes(formatOf(documentId) ?? '');
  }

  addPage(source: string): void {
    for (const { 0: ending, index } of source.matchAll(ENDING)) {
      const near = source.slice(Math.max(0, index - MAX_TAG_LENGTH), index);
      const line = near.slice(near.lastIndexOf('\n') + 1);
      if (!SHOWN.test(line)) continue;
      for (const start of line.matchAll(NAME_START))
        this.names.add(keyOf(line.slice(start.index + 1) + ending));
    }
  }

  has(documentId: string): boolean {
    if (!isPicture(documentId)) return false;
    const name = documentId.slice(documentId.lastIndexOf('/') + 1);
    return [name, encodeURI(name.toWellFormed())].some((spelling) =>
      this.names.has(keyOf(spelling)),
    );
  }
}

/**
 * Gives `a.png`, `a@2x.png` and `a.dark.webp` one key, since a page names one and the site picks
 * among them.
 */
function keyOf(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/(?:@\dx|[._-](?:dark|light))?\.\w+$/, '');
}
