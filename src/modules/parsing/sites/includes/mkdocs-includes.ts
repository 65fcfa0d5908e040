import { parentOf } from '../file-tree.js';
import type { Origin } from './include.js';
import { attributesIn, fenced, type IncludeSyntax, withoutFrontMatter } from './include-syntax.js';
import {
  dedented,
  type LineRange,
  linesIn,
  rangesIn,
  type RegionMark,
  regionsIn,
  textBetween,
} from './parts.js';

const sectionMark: RegionMark = (line) => {
  const [, kind, name] = /(?<![;-])-+8<-+[ \t]+\[ *(start|end) *: *([\w-]+) *\]/i.exec(line) ?? [];
  return kind ? { opens: kind.toLowerCase() === 'start', name } : undefined;
};

/** `file`, `file:4:6`, `file:4` for all from there on, or `file:section`. */
function snippet(written: string, { bases, file, site, isListing }: Origin) {
  const [, target = written, lines, section] =
    /^(.+?):(?:([\d:,-]+)|([a-z][\w-]*))$/i.exec(written) ?? [];
  const ranges = lines
    ?.split(',', 100)
    .map((range) => range.split(':').map((end) => (end ? Number(end) : undefined)) as LineRange);
  const select = (text: string) => {
    const part = ranges
      ? linesIn(text, ranges)
      : regionsIn(text, sectionMark, (open) => open.includes(section ?? ''));
    return part && site?.dedents ? dedented(part) : part;
  };
  const write = (text: string) =>
    regionsIn(isListing ? text : withoutFrontMatter(text), sectionMark, () => true) ?? '';
  return {
    target,
    from: [...bases, parentOf(file)],
    select: (lines ?? section) ? select : undefined,
    as: 'source' as const,
    write,
  };
}

export const MKDOCS_INCLUDES: IncludeSyntax[] = [
  {
    pattern: /^[ \t]*-+8<-+[ \t]+(["'])(?!;)(.{1,500})\1[ \t]*$/gm,
    inCodeOf: 'mkdocs',
    read: ([, , written = ''], origin) => [snippet(written.trim(), origin)],
  },
  {
    // Between two such lines, each line names a file. The first and the last take the marks with them.
    pattern: /^[ \t]*-+8<-+[ \t]*\n((?:.*\n){1,200}?)[ \t]*-+8<-+[ \t]*$/gm,
    inCodeOf: 'mkdocs',
    read({ 0: whole, index }, origin) {
      const names = [...whole.matchAll(/\S.*/g)]
        .slice(1, -1)
        .filter(([name]) => !name.startsWith(';'));
      const startOf = (at: number) =>
        index + (at === 0 ? whole.search(/\S/) : (names[at]?.index ?? 0));
      return names.map(({ 0: name, index: own }, at) => {
        const next = names[at + 1]?.index;
        const gap = next === undefined ? '' : (/\n\s*$/.exec(whole.slice(own, next))?.[0] ?? '');
        return {
          ...snippet(name.trim(), origin),
          start: startOf(at),
          end: index + (next ?? whole.length) - gap.length,
        };
      });
    },
  },
  {
    // `{* app.py ln[1:9] hl[3] *}`
    pattern: /^[ \t]*\{\* +(\S{1,500}) (.{0,500})\*\}[ \t]*$/gm,
    read([, target = '', options = ''], { bases, file }) {
      const lines = /\bln\[([^\]]+)\]/.exec(options)?.[1];
      const select = lines ? (text: string) => linesIn(text, rangesIn(lines, ':')) : undefined;
      return [
        { target, from: [...bases, parentOf(file)], select, as: 'code', write: fenced(target) },
      ];
    },
  },
  {
    // `{!app.py!}`, of the extensions `mdx_include` and `markdown_include`
    pattern: /^[ \t]*\{![>+-]? *([^\s!{}[]{1,500}) *(?:\[ln:([^\]\n]{1,200})\] *)?!\}/gm,
    inCodeOf: 'mkdocs',
    read([, target = '', lines], { bases, file }) {
      const select = lines ? (text: string) => linesIn(text, rangesIn(lines, '-')) : undefined;
      return [{ target, from: [...bases, parentOf(file)], select, as: 'source' }];
    },
  },
  {
    // Of the plugins `include-markdown` and `macros`
    pattern:
      /\{%-?\s{0,20}include(?:-markdown)?\s{1,20}(["'])([^"'\n]{1,500})\1([^%]{0,1000})%\}/gm,
    inCodeOf: 'mkdocs',
    read([, , target = '', written = ''], { bases, file, isListing }) {
      const options = attributesIn(written);
      const [start, end] = [options.get('start'), options.get('end')];
      const select = (start ?? end) ? (text: string) => textBetween(text, start, end) : undefined;
      const from = target.startsWith('.')
        ? [parentOf(file)]
        : [...bases.toReversed(), parentOf(file)];
      return [
        { target, from, select, as: 'source', write: isListing ? undefined : withoutFrontMatter },
      ];
    },
  },
];
