import { posix } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Element } from 'domhandler';
import yauzl from 'yauzl';
import { MEBIBYTE, PARSING_LIMITS } from '../limits.js';
import { UnreadableDocument } from '../unreadable-document.js';
import { attributeOf, childrenOf, nameOf, parseXml, type XmlListener } from './xml.js';

/** Office keeps an encrypted file in the container of its old formats. */
const COMPOUND_FILE = 'd0cf11e0';

export interface Relation {
  id?: string;
  /** The last word of its type, such as `styles`. */
  type: string;
  path: string;
}

/** The XML parts of an Office file. Pictures are never unpacked, and no part is held whole. */
export class Archive {
  private constructor(
    private readonly zip: yauzl.ZipFile,
    private readonly entries: Map<string, yauzl.Entry>,
    /** The unpacked size of all the XML, as the directory states it. */
    readonly size: number,
  ) {}

  /** Reads only the directory, which is enough to refuse a file that unpacks past the limit. */
  static async open(bytes: Uint8Array): Promise<Archive> {
    const zip = await yauzl.fromBufferPromise(bufferOf(bytes));
    const entries = new Map<string, yauzl.Entry>();
    let size = 0;
    if (zip.entryCount > PARSING_LIMITS.officeParts)
      throw tooLarge(`has more than ${PARSING_LIMITS.officeParts} parts`);
    for await (const entry of zip.eachEntry()) {
      if (!/\.(?:xml|rels)$/i.test(entry.fileName)) continue;
      entries.set(entry.fileName.toLowerCase(), entry);
      size += entry.uncompressedSize;
    }
    if (size > PARSING_LIMITS.officeBytes)
      throw tooLarge(`expands to more than ${PARSING_LIMITS.officeBytes / MEBIBYTE} MiB`);
    return new Archive(zip, entries, size);
  }

  /**
   * Parses a part, and returns its root without what the listener has consumed. Undefined if there
   * is no such part.
   */
  async read(path: string | undefined, listener?: XmlListener): Promise<Element | undefined> {
    const entry = this.entries.get(path?.toLowerCase() ?? '');
    // An archive may lie about its sizes. The stream fails as soon as it passes the stated one.
    return entry && parseXml(await this.zip.openReadStreamPromise(entry), listener);
  }

  /** Like `read`, but gives each part only once, however often the file refers to it. */
  async take(path: string | undefined, listener?: XmlListener): Promise<Element | undefined> {
    const root = await this.read(path, listener);
    this.entries.delete(path?.toLowerCase() ?? '');
    return root;
  }

  /** The XML of each part, unparsed. */
  async *parts(): AsyncGenerator<string> {
    for (const entry of this.entries.values()) {
      yield await text(await this.zip.openReadStreamPromise(entry));
    }
  }

  /** Throws unless the file's main part has a root of this name. */
  async readMain(name: string): Promise<{ root: Element; relations: Relation[] }> {
    const path = pathOf(await this.relationsOf(), 'officeDocument');
    const root = await this.read(path);
    if (!root || nameOf(root) !== name) throw new Error(`The archive holds no ${name}.`);
    return { root, relations: await this.relationsOf(path) };
  }

  /** The parts that a part refers to, or with no path, those that the file starts from. */
  async relationsOf(path = ''): Promise<Relation[]> {
    const { dir, base } = posix.parse(path);
    const list = await this.take(posix.join(dir, '_rels', `${base}.rels`));
    return childrenOf(list).map((relation) => ({
      id: attributeOf(relation, 'Id'),
      type: posix.basename(attributeOf(relation, 'Type') ?? ''),
      path: posix.resolve('/', dir, attributeOf(relation, 'Target') ?? '').slice(1),
    }));
  }
}

export function pathOf(relations: Relation[], type: string): string | undefined {
  return relations.find((relation) => relation.type === type)?.path;
}

/** The part that an element names with its `r:id`. */
export function targetOf({ attribs }: Element, relations: Relation[]): string | undefined {
  const id = Object.entries(attribs).find(([name]) => name.endsWith(':id'))?.[1];
  return relations.find((relation) => relation.id === id)?.path;
}

/** Runs the reader of a format such as `docx`, and reports any error in it as a damaged file. */
export async function withArchive<Result>(
  bytes: Uint8Array,
  extension: string,
  read: (archive: Archive) => Promise<Result>,
): Promise<Result> {
  if (bufferOf(bytes).toString('hex', 0, 4) === COMPOUND_FILE) {
    const reason = `has a password, or is an old .${extension.slice(0, -1)} file. Save it as .${extension} with no password.`;
    throw new UnreadableDocument('DOCUMENT_ENCRYPTED', reason);
  }
  try {
    return await read(await Archive.open(bytes));
  } catch (error) {
    if (error instanceof UnreadableDocument) throw error;
    const reason = `is damaged, or is no ${extension.toUpperCase()} file. Open it and save it again.`;
    throw new UnreadableDocument('DOCUMENT_DAMAGED', reason);
  }
}

function bufferOf(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

function tooLarge(cause: string): UnreadableDocument {
  return new UnreadableDocument('DOCUMENT_TOO_LARGE', `${cause}. Split it.`);
}
