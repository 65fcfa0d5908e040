import type { Element } from 'domhandler';
import { attributeOf, childAt, childrenOf, isOn } from '../office/xml.js';
import { formatNumber } from './number-formats.js';
import type { Styles } from './styles.js';

const LEVELS = 9;
const MAX_PATTERN_LENGTH = 100;
/** A bullet that carries meaning, such as the box of a task list. */
const CHECKBOX_BULLET = /^[☐☑☒✗✘]$/;

interface List {
  levels: (Element | undefined)[];
  /** The last number at each level. Lists that are based on one definition count together. */
  counts: (number | undefined)[];
  /** By level, the numbers that the list restarts from. Each is dropped once it is used. */
  restarts: Map<number, number>;
}

/**
 * Computes the numbers that Word shows before headings and items, which are in no paragraph's text.
 */
export class Numbering {
  private readonly lists = new Map<string | undefined, List>();

  constructor(
    part: Element | undefined,
    private readonly styles: Styles,
  ) {
    const definitions = childrenOf(part, 'abstractNum').map((element) => ({
      element,
      levels: byLevel(childrenOf(element, 'lvl')),
      counts: [],
    }));
    const keyed = (keyOf: (element: Element) => string | undefined) =>
      new Map(definitions.map((definition) => [keyOf(definition.element) ?? '', definition]));
    const byId = keyed((element) => attributeOf(element, 'abstractNumId'));
    const byStyle = keyed((element) => attributeOf(childAt(element, 'styleLink')));
    for (const list of childrenOf(part, 'num')) {
      const named = byId.get(attributeOf(childAt(list, 'abstractNumId')) ?? '');
      const style = attributeOf(childAt(named?.element, 'numStyleLink'));
      const definition = style ? byStyle.get(style) : named;
      if (!definition) continue;
      const overrides = byLevel(childrenOf(list, 'lvlOverride'));
      const starts = overrides.map((override) => numberAt(override, 'startOverride'));
      this.lists.set(attributeOf(list, 'numId'), {
        levels: definition.levels.map((level, at) => childAt(overrides[at], 'lvl') ?? level),
        counts: definition.counts,
        restarts: new Map(
          starts.flatMap((start, at) => (start === undefined ? [] : [[at, start]])),
        ),
      });
    }
  }

  /**
   * Counts a paragraph and returns its label, which is empty for a plain bullet. Undefined outside
   * a list.
   */
  next(paragraph: Element): { level: number; label: string } | undefined {
    const stated = (name: string) => attributeOf(this.styles.ofParagraph(paragraph, 'numPr', name));
    const list = this.lists.get(stated('numId') ?? '');
    if (!list) return undefined;
    const { levels, counts, restarts } = list;
    const style = attributeOf(childAt(paragraph, 'pPr', 'pStyle'));
    const linked = levels.findIndex(
      (own) => style && attributeOf(childAt(own, 'pStyle')) === style,
    );
    const level = Number(stated('ilvl') ?? Math.max(0, linked));
    if (!levels[level]) return undefined;
    const startOf = (at: number) => restarts.get(at) ?? numberAt(levels[at], 'start') ?? 0;
    for (const [at, own] of levels.entries()) {
      if (at === level && !restarts.has(at)) counts[at] = (counts[at] ?? startOf(at) - 1) + 1;
      else if (at <= level) counts[at] = restarts.get(at) ?? counts[at] ?? startOf(at);
      else if (level < (numberAt(own, 'lvlRestart') ?? at)) counts[at] = undefined;
      if (at <= level) restarts.delete(at);
    }
    return { level, label: labelOf(list, level) };
  }
}

function labelOf({ levels, counts }: List, level: number): string {
  const formatOf = (at: number) => attributeOf(childAt(levels[at], 'numFmt')) ?? 'decimal';
  const pattern =
    attributeOf(childAt(levels[level], 'lvlText'))?.slice(0, MAX_PATTERN_LENGTH) ?? '';
  if (formatOf(level) === 'bullet') return CHECKBOX_BULLET.test(pattern) ? pattern : '';
  const inDigits = isOn(childAt(levels[level], 'isLgl'));
  return pattern.replace(/%([1-9])/g, (_, place: string) => {
    const at = Number(place) - 1;
    const format = inDigits && formatOf(at) !== 'decimalZero' ? 'decimal' : formatOf(at);
    return formatNumber(counts[at] ?? 0, format);
  });
}

function byLevel(elements: Element[]): (Element | undefined)[] {
  return Array.from({ length: LEVELS }, (_, level) =>
    elements.find((element) => attributeOf(element, 'ilvl') === String(level)),
  );
}

function numberAt(parent: Element | undefined, name: string): number | undefined {
  const number = Number.parseInt(attributeOf(childAt(parent, name)) ?? '', 10);
  return Number.isNaN(number) ? undefined : number;
}
