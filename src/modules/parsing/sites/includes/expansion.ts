import { isUtf8 } from 'node:buffer';
import { sha256 } from '../../../../common/hashing.js';
import { decodeText } from '../../decoding.js';
import { MEBIBYTE } from '../../limits.js';
import { UnreadableDocument } from '../../unreadable-document.js';
import { below, joined, parentOf, type Repository } from '../file-tree.js';
import { SITE_LIMITS } from '../limits.js';
import type { Site } from '../site.js';
import type { Include, IncludeFinder } from './include.js';

interface Page {
  path: string;
  site?: Site;
  encoding?: string;
  erased: ReadonlySet<string>;
}

/** Its message says why, after "which it was read without:". */
class Unresolved extends Error {}

const LONGEST_NAME = 100;
const LONGEST_MARGIN = 200;
const OVER_LIMIT = 'the page includes too much';

/** Puts the text of the files that one page includes in its place. */
export class Expansion {
  /** The hash of each file by its id, and '' for a blank one. */
  readonly included = new Map<string, string>();
  readonly includedWhole = new Set<string>();
  readonly warnings: string[] = [];
  private readonly preamble: string[] = [];
  private readonly spent = { includes: 0, readBytes: 0, textLength: 0 };

  constructor(
    private readonly repository: Repository,
    private readonly finder: IncludeFinder,
    private readonly page: Page,
  ) {}

  /** `chain` is the files that lead to the text, from the page on. */
  async expand(text: string, chain = [this.page.path], isListing = false): Promise<string> {
    const { path: page, site } = this.page;
    const file = chain.at(-1) ?? page;
    const bases = site?.bases ?? foldersAbove(file);
    let expanded = '';
    let position = 0;
    for (const include of this.finder(text, {
      page,
      file,
      site,
      bases,
      isListing,
      preamble: this.preamble,
    })) {
      if (include.start < position) continue;
      expanded +=
        text.slice(position, include.start) + (await this.replacementOf(include, text, chain));
      position = include.end;
      if (this.spent.includes > SITE_LIMITS.includes) break;
    }
    return expanded + text.slice(position);
  }

  private async replacementOf(include: Include, text: string, chain: string[]): Promise<string> {
    try {
      const { id, path } = this.locate(include, chain);
      const { whole, bytes } = await this.read(path);
      const part = (include.select ? include.select(whole) : whole)?.replace(/\n$/, '');
      if (part === undefined) throw new Unresolved('the part that it names is not there');
      const before = text.slice(Math.max(0, include.start - LONGEST_MARGIN), include.start);
      const [margin = ''] = /^[ \t>]*/.exec(before.slice(before.lastIndexOf('\n') + 1)) ?? [];
      this.spend('textLength', part.length);
      const own =
        include.as === 'code'
          ? part
          : await this.expand(part, [...chain, path], include.as === 'listing');
      const written = include.write?.(own) ?? own;
      this.spend(
        'textLength',
        Math.max(0, written.length - own.length) + margin.length * written.split('\n').length,
      );
      if (!this.included.has(id)) this.included.set(id, whole.trim() && sha256(bytes));
      if (!include.select) this.includedWhole.add(id);
      return written.replaceAll('\n', `\n${margin}`);
    } catch (error) {
      if (!(error instanceof Unresolved)) throw error;
      this.warn(include.target, error.message);
      // The lines below it keep their numbers.
      return text.slice(include.start, include.end).replace(/.+/g, '');
    }
  }

  private locate({ target, from, as }: Include, chain: string[]): { id: string; path: string } {
    this.spend('includes', 1);
    if (/^[a-z][\w+.-]*:[/\\]/i.test(target)) throw new Unresolved('it is outside the folder');
    const inside = from.flatMap((folder) => {
      const path = joined(folder, target);
      const id = this.repository.idOf(path);
      return id ? { id, path } : [];
    });
    const found = inside.find(({ path }) => this.repository.files.has(path));
    const { id } = found ?? inside[0] ?? {};
    if (id === undefined) throw new Unresolved('it is outside the folder');
    if (/(?:^|\/)\./.test(id)) throw new Unresolved('dot files are never included');
    if (!found) throw new Unresolved('it is not in the folder, or is ignored or a link');
    if (this.page.erased.has(id)) throw new Unresolved('it was erased');
    if (as !== 'code' && chain.includes(found.path)) throw new Unresolved('it includes itself');
    if (chain.length > SITE_LIMITS.depth)
      throw new Unresolved(`includes nest at most ${SITE_LIMITS.depth} deep`);
    return found;
  }

  private async read(path: string): Promise<{ whole: string; bytes: Uint8Array }> {
    this.spend('readBytes', 0);
    const bytes = await this.repository.read(path, SITE_LIMITS.fileBytes);
    if (!bytes)
      throw new Unresolved(`it cannot be read, or is over ${SITE_LIMITS.fileBytes / MEBIBYTE} MiB`);
    this.spend('readBytes', bytes.length);
    const text = textOf(bytes, this.page.encoding);
    if (text === undefined)
      throw new Unresolved('it is not text in UTF-8 or in the encoding that was named');
    return { whole: text, bytes };
  }

  private spend(what: keyof Expansion['spent'], amount: number): void {
    this.spent[what] += amount;
    if (this.spent[what] > SITE_LIMITS[what]) throw new Unresolved(OVER_LIMIT);
  }

  private warn(target: string, reason: string): void {
    const name = target
      .slice(0, LONGEST_NAME)
      .toWellFormed()
      .replace(/\p{Cc}/gu, ' ');
    const warning =
      this.warnings.length < SITE_LIMITS.warnings
        ? `includes ${name}, which it was read without: ${reason}.`
        : 'includes more files that it was read without.';
    if (!this.warnings.includes(warning)) this.warnings.push(warning);
  }
}

/** Undefined if it is not text. As in an ingest, `encoding` is only for what is not UTF-8. */
export function textOf(bytes: Uint8Array, encoding?: string): string | undefined {
  try {
    return decodeText(bytes, isUtf8(bytes) && !bytes.includes(0) ? undefined : encoding);
  } catch (error) {
    if (error instanceof UnreadableDocument) return undefined;
    throw error;
  }
}

function foldersAbove(path: string): string[] {
  const folders = [];
  for (let folder = parentOf(path); below('', folder) !== undefined; folder = parentOf(folder))
    folders.push(folder);
  return folders;
}
