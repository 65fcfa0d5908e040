import { preprocess } from '../../text/asciidoc-preprocessor.js';
import { joinPath, parentOf } from '../file-tree.js';
import type { Include, Origin } from './include.js';
import { dedented, linesIn, rangesIn, type RegionMark, regionsIn } from './parts.js';

const INCLUDE = /^include::([^\s[][^[]{0,500})\[(.*)\]\s*$/;
const SETTING = /^(?::!?[\w-]+!?:(?: |$)|(?:ifdef|ifndef|ifeval|endif)::)/;
const FENCE = /^(?:-{4,}|\.{4,}|\/{4,})$/;
/**
 * The most attribute and condition lines that are kept, since they are replayed for each include.
 */
const MAX_PREAMBLE_LINES = 2000;
/** Antora's `module:partial$file`, which is in that module's `partials`. */
const FAMILY = /^(?:([\w-]+):)?(partial|example|page)\$/;

const tagMark: RegionMark = (line) => {
  const [, kind, name] = /\b(tag|end)::(\S{1,200}?)\[\](?= |$)/.exec(line) ?? [];
  return kind ? { opens: kind === 'tag', name } : undefined;
};

export function* asciidocIncludes(
  text: string,
  { file, page, preamble, isListing }: Origin,
): Iterable<Include> {
  let fence: string | undefined;
  for (const { 0: line, index: start } of text.matchAll(/.+/g)) {
    if (line === fence) fence = undefined;
    else if (!fence && FENCE.test(line)) fence = line;
    const inListing = isListing || fence !== undefined;
    const sets = SETTING.test(line) && !(inListing && line.startsWith(':'));
    if (sets && preamble.length < MAX_PREAMBLE_LINES) preamble.push(line);
    const [, written, list = ''] = INCLUDE.exec(line) ?? [];
    if (!written || fence?.startsWith('/')) continue;
    const before =
      written.includes('{') || preamble.some((setting) => setting.startsWith('if')) ? preamble : [];
    const source = [...before, line].join('\n');
    const { lines, attributes } = preprocess(source, (value) => value);
    // A condition leaves it out.
    if (lines.at(-1)?.content !== line.trim()) continue;
    const target = attributes.expand(written.replace('{docdir}', '.'), source.length);
    const [family = '', module, kind = ''] = FAMILY.exec(target) ?? [];
    const home = /^(.*\/)(?:pages|partials)\//.exec(`/${file}`)?.[1] ?? '';
    const familyFolder = joinPath(home, module ? `../${module}` : '', `${kind}s`);
    const options = optionsIn(list);
    yield {
      start,
      end: start + line.length,
      target: target.slice(family.length),
      from: family ? [familyFolder] : [parentOf(written.startsWith('{docdir}') ? page : file)],
      select: selectionOf(options),
      as: inListing ? 'listing' : 'source',
      write: (part) =>
        options.has('indent')
          ? dedented(part)
          : shifted(part, Number(options.get('leveloffset') ?? 0)),
    };
  }
}

function optionsIn(list: string): Map<string, string> {
  const written = list.slice(0, 1000).matchAll(/(\w+)=(?:"([^"]*)"|([^,]*))/g);
  return new Map(Array.from(written, ([, key = '', quoted, bare = '']) => [key, quoted ?? bare]));
}

function selectionOf(options: Map<string, string>): Include['select'] {
  const lines = options.get('lines');
  if (lines) return (text) => linesIn(text, rangesIn(lines, '..'));
  const tags = (options.get('tags') ?? options.get('tag'))?.split(/[;,]/);
  if (!tags) return undefined;
  const takesRest = tags.includes('**') || tags.every((tag) => tag.startsWith('!'));
  return (text) =>
    regionsIn(text, tagMark, (open) => {
      // The innermost tag that is named decides.
      const named = open.findLast((tag) => tags.includes(tag) || tags.includes(`!${tag}`));
      if (open.length > 0 && tags.includes('!*')) return tags.includes(open.at(-1) ?? '');
      return named === undefined
        ? takesRest || (open.length > 0 && tags.includes('*'))
        : tags.includes(named);
    });
}

/** Moves the headings down by so many levels. */
function shifted(text: string, levels: number): string {
  if (!levels) return text;
  return text.replace(/^={1,6}(?= +\S)/gm, (marks) =>
    '='.repeat(Math.min(6, Math.max(1, marks.length + levels))),
  );
}
