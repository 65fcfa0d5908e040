import { readMarkdown } from '../../markdown/read-markdown.js';
import { parentOf } from '../file-tree.js';
import type { Origin } from './include.js';
import { fenced, type IncludeSyntax, withoutFrontMatter } from './include-syntax.js';
import { dedented, linesIn, rangesIn, type RegionMark, regionsIn } from './parts.js';

/** The comments that an editor folds by, such as `// #region name`. */
const regionMark: RegionMark = (line) => {
  const [, closes, name] =
    /^(?:\/\/ ?#?|(?:\/\*|<!--|--|::|REM|#)? ?#(?:pragma )? ?|<!-- ?)(end ?)?region\b *"?(\w[\w.-]*)?/i.exec(
      line.trimStart(),
    ) ?? [undefined];
  return closes === undefined && name === undefined ? undefined : { opens: !closes, name };
};

function placeOf(written: string, { bases, file }: Origin) {
  const isRooted = written.startsWith('@');
  return { target: written.replace(/^@\/?/, ''), from: isRooted ? bases : [parentOf(file)] };
}

function regionIn(text: string, name: string): string | undefined {
  return regionsIn(text, regionMark, (open) => open.includes(name));
}

/** What stands under the heading with that anchor. */
function sectionIn(text: string, anchor: string): string | undefined {
  const { sections, blocks } = readMarkdown(text, { mdx: false, anchors: { slugs: 'vitepress' } });
  const headings = blocks.filter(({ kind }) => kind === 'heading');
  const at = headings.findIndex(({ section }) => sections[section]?.anchor === anchor);
  const [own, ...later] = at < 0 ? [] : headings.slice(at);
  if (!own) return undefined;
  const depthOf = ({ section }: typeof own) => sections[section]?.headings.length ?? 0;
  const next = later.find((heading) => depthOf(heading) <= depthOf(own));
  return text.slice(own.end, next && text.lastIndexOf('\n', next.start)).replace(/^.*\n/, '');
}

export const VITEPRESS_INCLUDES: IncludeSyntax[] = [
  {
    // `<<< @/app.js#region{2 ts} [Title]`
    pattern: /^[ \t]*<<< +([\w@./][^#{[\n]{0,500})(?:#([\w.-]+))?(.*)$/gm,
    read([, written = '', region, rest = ''], origin) {
      const place = placeOf(written.trim(), origin);
      const select = region ? (text: string) => regionIn(text, region) : undefined;
      const write = fenced(place.target, /^ ?\{[\d, -]*([a-z][\w#+]*)/.exec(rest)?.[1]);
      return [
        { ...place, select, as: 'code', write: (code) => write(region ? dedented(code) : code) },
      ];
    },
  },
  {
    pattern:
      /<!-- {0,9}@include: {0,9}([^\s#{][^#{\n]{0,500}?)(?:#([^\s{]{1,200}?))?(?:\{(\d*),(\d*)\})? {0,9}-->/gm,
    inCodeOf: 'vitepress',
    read([, written = '', region, first, last = ''], origin) {
      function select(text: string): string | undefined {
        const part = region ? (regionIn(text, region) ?? sectionIn(text, region)) : text;
        return first === undefined
          ? part
          : part && linesIn(part, rangesIn(`${first}:${last}`, ':'));
      }
      const isWhole = region === undefined && first === undefined;
      const write = isWhole && written.endsWith('.md') ? withoutFrontMatter : undefined;
      return [
        { ...placeOf(written, origin), select: isWhole ? undefined : select, as: 'source', write },
      ];
    },
  },
];
