import { formatOf } from '../formats.js';

/** The formats whose source names the pictures that it shows. */
const SHOWS_PICTURES = ['markdown', 'mdx', 'rst', 'asciidoc', 'html', 'notebook'];
const ENDING = /\.(?:png|jpe?g|tiff?|webp|bmp)\b/gi;
/** What stands before a picture that is shown, and not only linked to or spoken of. */
const SHOWN =
  /!\[|<(?:img|image|picture|source|ri:attachment)\b|\b(?:image|figure|img)::?|\b(?:src|srcset|logo|icon|cover|thumbnail|sources)\s*[=:]|url\(|\b(?:from|require)\W|^\s*\[[^\]]+\]:/i;
const UNREADABLE =
  /^(?:UNSUPPORTED_FORMAT|DOCUMENT_(?:HAS_NO_TEXT|DAMAGED|TOO_LARGE|TOO_COMPLEX))$/;
const LONGEST_TAG = 400;
/** A name may hold spaces, so each place where it could start is tried. */
const NAME_START = /[\s/\\("'<=:[]/g;

export function isPicture(documentId: string): boolean {
  return formatOf(documentId) === 'picture';
}

/** Most pictures in a folder are no documents, so one that cannot be read fails no ingest. */
export function skipsRefusal(documentId: string, code: string): boolean {
  return isPicture(documentId) && UNREADABLE.test(code);
}

/**
 * The pictures that pages show. They are screenshots and diagrams, whose sample values would pass
 * for facts. They are known by file name alone, since each site generator has its own folders for them.
 */
export class Illustrations {
  private readonly names = new Set<string>();

  static mayShowPictures(documentId: string): boolean {
    return SHOWS_PICTURES.includes(formatOf(documentId) ?? '');
  }

  addPage(source: string): void {
    for (const { 0: ending, index } of source.matchAll(ENDING)) {
      const near = source.slice(Math.max(0, index - LONGEST_TAG), index);
      const line = near.slice(near.lastIndexOf('\n') + 1);
      if (!SHOWN.test(line)) continue;
      for (const start of line.matchAll(NAME_START))
        this.names.add(keyOf(line.slice(start.index + 1) + ending));
    }
  }

  has(documentId: string): boolean {
    if (!isPicture(documentId)) return false;
    const name = documentId.slice(documentId.lastIndexOf('/') + 1);
    return [name, encodeURI(name.toWellFormed())].some((each) => this.names.has(keyOf(each)));
  }
}

/** A page names one of `a.png`, `a@2x.png` and `a.dark.webp`, and the site picks among them. */
function keyOf(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/(?:@\dx|[._-](?:dark|light))?\.\w+$/, '');
}
