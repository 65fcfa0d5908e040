import { linesOf, skipWhile } from '../../text/lines.js';
import type { Site } from '../site.js';
import { docutilsInclude } from './docutils-options.js';
import type { Include, Origin } from './include.js';

const INCLUDE = /^\.\. +((?:literal)?include) ?:: +(\S.*)/;
/** What is indented below one of these is code or a comment. */
const VERBATIM =
  /^\.\. +(?:code|code-block|sourcecode|parsed-literal|raw) ?::|^\.\.(?: (?!.*::)|$)|^(?!\.\. ).*::$/;

export function* rstIncludes(text: string, origin: Origin): Iterable<Include> {
  if (!/include ?::/.test(text)) return;
  const lines = linesOf(text);
  let at = 0;
  for (let line = lines[0]; line; line = lines[at]) {
    const { content, indent, start } = line;
    const [, name, target] = INCLUDE.exec(content) ?? [];
    const isVerbatim = VERBATIM.test(content);
    const first = at + 1;
    at =
      name || isVerbatim
        ? skipWhile(lines, first, (next) => (next.content ? next.indent > indent : isVerbatim))
        : first;
    // A name in angle brackets is one of Docutils' own lists of characters.
    if (!name || !target || target.startsWith('<')) continue;
    const end = lines[at - 1]?.end ?? line.end;
    const {
      include,
      language = '',
      framed,
    } = docutilsInclude(name, target, text.slice(line.end, end), origin);
    const asCode = (code: string) =>
      `.. code-block:: ${language}`.trimEnd() + `\n\n${framed(code).replace(/^(?=.)/gm, '   ')}\n`;
    yield {
      ...include,
      start,
      end,
      write: include.as === 'code' ? asCode : (source) => `\n${source}\n`,
    };
  }
}

/** Adds the definitions of Sphinx's configuration that the page uses and does not make itself. */
export function withSubstitutions(text: string, site?: Site): string {
  let whole = text;
  // From the last on, since a definition may use an earlier one.
  for (const [name, definition] of [...(site?.substitutions ?? [])].reverse()) {
    if (whole.includes(`|${name}|`) && !whole.includes(`.. |${name}|`))
      whole += `\n\n${definition}\n`;
  }
  return whole;
}
