import { outsideCode } from './outside-code.js';

const CODE = outsideCode();
const FENCED = /^([ \t]*)(`{3,})(mdx-code-block|\{[\w-]+\})(.*\n)([^]*?)\2`*[ \t]*$/;
const PROSE_DIRECTIVE =
  /^\{(?:note|tip|hint|important|warning|caution|danger|attention|error|seealso|admonition|dropdown|tab|tab-set|tab-item|version\w+|deprecated)\}$/;
const SILENT_DIRECTIVE = /^\{(?:toctree|contents|index|meta|raw|image)\}$/;
const OPTIONS = /^(?:[ \t]*:[\w-]+:.*\n)+/;
const MAX_DEPTH = 4;

/**
 * Opens the fences that hold no code: Docusaurus's `mdx-code-block`, and MyST's directives, which
 * become those that it writes with colons. Every change keeps every offset.
 */
export function withProseUnfenced(text: string, depth = 0): string {
  if (depth === MAX_DEPTH || !/```(?:mdx-code-block|\{)/.test(text)) return text;
  return text.replace(CODE, (code) => {
    const [, margin = '', fence = '', name = '', rest = '', body = ''] = FENCED.exec(code) ?? [];
    if (SILENT_DIRECTIVE.test(name)) return blank(code);
    if (name !== 'mdx-code-block' && !PROSE_DIRECTIVE.test(name)) return code;
    const prose = withProseUnfenced(body.replace(OPTIONS, blank), depth + 1);
    if (name === 'mdx-code-block')
      return (blank(margin + fence + name + rest) + prose).padEnd(code.length, '\n');
    const colons = ':'.repeat(fence.length);
    return (margin + colons + name + rest + prose + colons).padEnd(code.length);
  });
}

function blank(text: string): string {
  return '\n'.repeat(text.length);
}
