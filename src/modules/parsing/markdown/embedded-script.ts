import type { Span } from '../document-model.js';
import { HIDDEN, masked, outsideCode } from './outside-code.js';
import { endOfMatch, ScriptEnds } from './script-ends.js';

const IMPORT = /import\s+(?:(?:[\w$]+,?\s*)?(?:\{[^{}]{0,2000}\}\s*|\* as [\w$]+\s+)?from\s*)?["']/;
const EXPORT =
  /export\s+(?:(?:const|let|var) [\w${[]|class [A-Z]|(?:async )?function[ *]*[\w$]* ?[(<]|default\b|[{*])/;
const MODULE = new RegExp(
  `^(?<!(?<!-->)(?<=[^\\n])\\n)(?<module>${IMPORT.source}|${EXPORT.source})`,
);
const COMMENT =
  /(?<comment>\{ ?\/\*)|\{%-? ?comment ?-?%\}[^]*?(?:(?<liquid>\{%-? ?endcomment ?-?%\})|(?![^]))/;
const DISPLAYED_MATH = /^[ \t]*\$\$\n[^$]{1,2000}\$\$/;
const IN_MARKDOWN = outsideCode(MODULE, COMMENT, /<pre[\s>][^]*?(?:<\/pre>|(?![^]))/);
const IN_MDX = outsideCode(
  MODULE,
  COMMENT,
  DISPLAYED_MATH,
  /^[ \t]*(?<expression>\{)(?![{%#:])/,
  /<\/?(?<tag>[A-Za-z][\w.-]*)(?=[\s/>])/,
);
const SIGN_OF_SCRIPT = /^(?:im|ex)port\s|\{ ?\/\*|\{%/m;

const TAG_END = /\s*(?=\/?>)/y;
const LINE_END = /[ \t]*$/my;

/**
 * Hides imports, exports, comments and expressions that stand alone, and blanks the attributes of
 * JSX tags. Any of them may hold empty lines and text that would pass for Markdown.
 */
export function withoutScript(text: string, mdx: boolean): string {
  if (!mdx && !SIGN_OF_SCRIPT.test(text)) return text;
  const pattern = new RegExp(mdx ? IN_MDX : IN_MARKDOWN);
  const script = new ScriptEnds(text);
  const masks: (Span & { fill: string })[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const { module, comment, liquid, expression, tag } = match.groups ?? {};
    const after = pattern.lastIndex;
    let mask: (Span & { fill: string }) | undefined;
    if (tag) {
      const end = script.endOfAttributes(after);
      const closing = endOfMatch(text, TAG_END, end);
      // The parser takes no name with a dot in it for a tag's.
      const start = tag.includes('.') ? after - tag.length + tag.indexOf('.') : after;
      if (closing) mask = { start, end: closing, fill: ' ' };
      pattern.lastIndex = end;
    } else if (expression) {
      const end = script.endOfBrackets(after - 1);
      if (end && endOfMatch(text, LINE_END, end)) mask = { start: after - 1, end, fill: HIDDEN };
      pattern.lastIndex = end ?? after;
    } else if (liquid) mask = { start: match.index, end: after, fill: HIDDEN };
    else if (module ?? comment) {
      const end = module ? script.endOfModule(match.index) : script.endOfComment(after);
      if (end) mask = { start: match.index, end, fill: HIDDEN };
    }
    if (!mask) continue;
    masks.push(mask);
    pattern.lastIndex = mask.end;
  }
  return masked(text, masks);
}
