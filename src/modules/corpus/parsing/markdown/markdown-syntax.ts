import type { Tree } from '@lezer/common';
import {
  type BlockParser,
  type InlineContext,
  type InlineParser,
  type MarkdownConfig,
  parser,
  Table,
  TaskList,
} from '@lezer/markdown';
import { checkNesting } from '../unreadable-document.js';

/** Docusaurus `:::tip`, MkDocs `!!! note` and `=== "Tab"`, and lines that only call a template. */
const DIRECTIVE =
  /^(?::{3,}(?!:).*|(?:!!!|\?\?\?\+?) +\w.*|=== +".*|\{\{[<%].*[>%]\}\}|\{%.*%\}|\{:.*\}|\[TOC\]|\[\[_?toc_?\]\])\s*$/i;
const TEMPLATE_TAG = /^\{(?:\/\*[^]*?\*\/\}|\{[<%].*?[>%]\}\}|%.*?%\}|[#:][^{}\n]*\})/;
const LONGEST_TAG = 300;
const OPENING_BRACE = 123;

const directive: BlockParser = {
  name: 'Directive',
  before: 'LinkReference',
  endLeaf: (_context, line) => DIRECTIVE.test(line.text.slice(line.pos)),
  parse(context, line) {
    const content = line.text.slice(line.pos);
    if (line.indent - line.baseIndent >= 4 || !DIRECTIVE.test(content)) return false;
    if (/^[!?=]/.test(content)) {
      context.startComposite('Admonition', line.pos, line.indent - line.baseIndent + 4);
      line.moveBase(line.text.length);
      return null;
    }
    context.nextLine();
    return true;
  },
};

/** Pairing delimiters takes quadratic time, so past this many in a paragraph they are text. */
const MOST_DELIMITERS = 2000;
const DELIMITERS = new Set(Buffer.from('*_`[]<'));
const delimitersSeen = new WeakMap<InlineContext, number>();

const surplusDelimiter: InlineParser = {
  name: 'SurplusDelimiter',
  before: 'Escape',
  parse(context, next, position) {
    if (context.text.length < MOST_DELIMITERS || !DELIMITERS.has(next)) return -1;
    const seen = (delimitersSeen.get(context) ?? 0) + 1;
    delimitersSeen.set(context, seen);
    return seen > MOST_DELIMITERS ? position + 1 : -1;
  },
};

const nestingGuard: BlockParser = {
  name: 'NestingGuard',
  before: 'LinkReference',
  parse(context) {
    // A level of a list is two nodes: the list and its item.
    checkNesting(context.depth / 2);
    return false;
  },
};

/** What site generators add to Markdown. */
const SiteSyntax: MarkdownConfig = {
  defineNodes: [
    'TemplateTag',
    {
      name: 'Admonition',
      block: true,
      composite(_context, line, indent) {
        if (line.next !== -1 && line.indent < line.baseIndent + indent) return false;
        line.moveBaseColumn(line.baseIndent + indent);
        return true;
      },
    },
  ],
  parseBlock: [nestingGuard, directive],
  parseInline: [
    surplusDelimiter,
    {
      name: 'TemplateTag',
      parse(context, next, position) {
        if (next !== OPENING_BRACE) return -1;
        const tag = TEMPLATE_TAG.exec(context.slice(position, position + LONGEST_TAG))?.[0];
        if (!tag) return -1;
        return context.addElement(context.elt('TemplateTag', position, position + tag.length));
      },
    },
  ],
};

const markdownParser = parser.configure([Table, TaskList, SiteSyntax]);

/** MDX indents the children of components, so it has no indented code. */
const mdxParser = markdownParser.configure({ remove: ['IndentedCode'] });

/** For text inside an HTML block, where only inline syntax counts. */
export const inlineParser = markdownParser.configure({
  remove: [
    'Directive',
    'LinkReference',
    'IndentedCode',
    'FencedCode',
    'Blockquote',
    'HorizontalRule',
    'BulletList',
    'OrderedList',
    'ATXHeading',
    'HTMLBlock',
    'SetextHeading',
    'Table',
  ],
});

const PADDED_TABLE_RULE = /^[ \t>|:-]{3,2000}[ \t]$/gm;
/** As a keyboard types it when Option or a Chinese input method is still on. */
const ODD_SPACE_IN_HEADING = /^(#{1,6})[\u00a0\u3000]/gm;

/** Parses the text from `start` on. What it changes first keeps every offset. */
export function parseMarkdown(text: string, start: number, mdx: boolean): Tree {
  const spaced = text.slice(start).replace(ODD_SPACE_IN_HEADING, '$1 ');
  // The parser takes no rule with spaces after it for a table's, so they become dashes.
  const body = spaced.replace(PADDED_TABLE_RULE, (line) => {
    const rule = line.trimEnd();
    const dashes = '-'.repeat(line.length - rule.length + 1);
    return rule.includes('-') && rule.includes('|') ? rule.replace('-', dashes) : line;
  });
  return (mdx ? mdxParser : markdownParser).parse('\n'.repeat(start) + body);
}
