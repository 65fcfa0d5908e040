/** Letters that Docutils spells in ASCII, though Unicode does not take them apart. */
const SPELLED: Partial<Record<string, string>> = {
  ß: 'sz',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  đ: 'd',
  ħ: 'h',
  ı: 'i',
  ł: 'l',
};
/** Footnotes and anonymous targets, which take automatic ids from the same counter as sections. */
const SHARES_ID_COUNTER = /\]_|^[ \t]*(?:\.\. +(?:\[|__:)|__ )|(?<![\w`])_`/m;

/** A link such as `` `Name <https://…>`_ `` takes an id too. */
const NAMED_LINK = /`([^`<]{1,200})\s<[^`<>]{1,500}>`_(?!_)/g;

/** The id that Docutils makes of a name. Empty for a name with no Latin letters. */
export function docutilsId(name: string): string {
  return name
    .toLowerCase()
    .replace(/\P{ASCII}/gu, (letter) => SPELLED[letter] ?? letter)
    .normalize('NFKD')
    .replace(/\P{ASCII}/gu, '')
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^[-0-9]+|-$/g, '');
}

/** The ids of a page's sections, in order. Docutils gives `id1` and so on where a title's own is empty or taken. */
export class SectionIds {
  private readonly taken = new Set<string>();
  private readonly canCount: boolean;
  /** The named links that have not taken their ids yet, in reverse order. */
  private readonly links: RegExpExecArray[];
  private numbered = 0;
  private label: string | undefined;

  constructor(text: string) {
    this.canCount = !SHARES_ID_COUNTER.test(text);
    this.links = [...text.matchAll(NAMED_LINK)].reverse();
  }

  /**
   * Registers a `.. _name:` target. With no link after it, it leads to the section that follows.
   */
  target(name: string, leadsToSection: boolean): void {
    const id = this.take(name);
    this.label = leadsToSection ? (id ?? undefined) : undefined;
  }

  /** `end` is the offset at which the title ends. */
  next(title: string, end: number): string | null {
    while ((this.links.at(-1)?.index ?? end) < end) this.take(this.links.pop()?.[1] ?? '');
    const { label } = this;
    this.label = undefined;
    const own = docutilsId(title);
    const id = this.take(title);
    return id === own ? id : (label ?? id);
  }

  private take(name: string): string | null {
    const id = docutilsId(name);
    if (id && !this.taken.has(id)) {
      this.taken.add(id);
      return id;
    }
    this.numbered++;
    return this.canCount ? `id${this.numbered}` : null;
  }
}
