import { isUtf8 } from 'node:buffer';
import { sha256 } from '../../../../common/hashing.js';
import { decodeText } from '../../decoding.js';
import { MEBIBYTE } from '../../limits.js';
import { UnreadableDocument } from '../../unreadable-document.js';
import { pathBelow, joinPath, parentOf, type Repository } from '../file-tree.js';
import { SITE_LIMITS } from '../limits.js';
import type { Site } from '../site.js';
import type { Include, IncludeFinder } from './include.js';

interface Page {
  path: string;
  site?: Site;
  encoding?: string;
  erased: ReadonlySet<string>;
}

/** An include cannot be followed. The message gives the reason, for a warning. */
class UnresolvedInclude extends Error {}

const MAX_NAME_LENGTH = 100;
const MAX_MARGIN_LENGTH = 200;
const OVER_LIMIT = 'the page includes too much';

/** Replaces the includes of one page with the text of their files, within `SITE_LIMITS`. */
export class IncludeExpander {
  /** The hash of each file by its id, and '' for a blank one. */
  readonly included = new Map<string, string>();
  readonly includedWhole = new Set<string>();
  readonly warnings: string[] = [];
  private readonly preamble: string[] = [];
  private readonly usage = { includes: 0, readBytes: 0, textLength: 0 };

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
      if (this.usage.includes > SITE_LIMITS.includes) break;
    }
    return expanded + text.slice(position);
  }

  private async replacementOf(include: Include, text: string, chain: string[]): Promise<string> {
    try {
      const { id, path } = this.locate(include, chain);
      const { whole, bytes } = await this.read(path);
      const part = (include.select ? include.select(whole) : whole)?.replace(/\n$/, '');
      if (part === undefined) throw new UnresolvedInclude('the part that it names is not there');
      const before = text.slice(Math.max(0, include.start - MAX_MARGIN_LENGTH), include.start);
      const [margin = ''] = /^[ \t>]*/.exec(before.slice(before.lastIndexOf('\n') + 1)) ?? [];
      this.countUsage('textLength', part.length);
      const own =
        include.as === 'code'
          ? part
          : await this.expand(part, [...chain, path], include.as === 'listing');
      const written = include.write?.(own) ?? own;
      this.countUsage(
        'textLength',
        Math.max(0, written.length - own.length) + margin.length * written.split('\n').length,
      );
      if (!this.included.has(id)) this.included.set(id, whole.trim() && sha256(bytes));
      if (!include.select) this.includedWhole.add(id);
      return written.replaceAll('\n', `\n${margin}`);
    } catch (error) {
      if (!(error instanceof UnresolvedInclude)) throw error;
      this.warn(include.target, error.message);
      // The lines below it keep their numbers.
      return text.slice(include.start, include.end).replace(/.+/g, '');
    }
  }

  private locate({ target, from, as }: Include, chain: string[]): { id: string; path: string } {
    this.countUsage('includes', 1);
    if (/^[a-z][\w+.-]*:[/\\]/i.test(target))
      throw new UnresolvedInclude('it is outside the folder');
    const inside = from.flatMap((folder) => {
      const path = joinPath(folder, target);
      const id = this.repository.idOf(path);
      return id ? { id, path } : [];
    });
    const found = inside.find(({ path }) => this.repository.files.has(path));
    const { id } = found ?? inside[0] ?? {};
    if (id === undefined) throw new UnresolvedInclude('it is outside the folder');
    if (/(?:^|\/)\./.test(id)) throw new UnresolvedInclude('dot files are never included');
    if (!found) throw new UnresolvedInclude('it is not in the folder, or is ignored or a link');
    if (this.page.erased.has(id)) throw new UnresolvedInclude('it was erased');
    if (as !== 'code' && chain.includes(found.path))
      throw new UnresolvedInclude('it includes itself');
    if (chain.length > SITE_LIMITS.depth)
      throw new UnresolvedInclude(`includes nest at most ${SITE_LIMITS.depth} deep`);
    return found;
  }

  private async read(path: string): Promise<{ whole: string; bytes: Uint8Array }> {
    this.countUsage('readBytes', 0);
    const bytes = await this.repository.read(path, SITE_LIMITS.fileBytes);
    if (!bytes)
      throw new UnresolvedInclude(
        `it cannot be read, or is over ${SITE_LIMITS.fileBytes / MEBIBYTE} MiB`,
      );
    this.countUsage('readBytes', bytes.length);
    const text = textOf(bytes, this.page.encoding);
    if (text === undefined)
      throw new UnresolvedInclude('it is not text in UTF-8 or in the encoding that was named');
    return { whole: text, bytes };
  }

  private countUsage(limit: keyof IncludeExpander['usage'], amount: number): void {
    this.usage[limit] += amount;
    if (this.usage[limit] > SITE_LIMITS[limit]) throw new UnresolvedInclude(OVER_LIMIT);
  }

  private warn(target: string, reason: string): void {
    const name = target
      .slice(0, MAX_NAME_LENGTH)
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
  for (let folder = parentOf(path); pathBelow('', folder) !== undefined; folder = parentOf(folder))
    folders.push(folder);
  return folders;
}
