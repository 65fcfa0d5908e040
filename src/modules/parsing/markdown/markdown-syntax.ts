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
import { Components } from './component-syntax.js';
import { withoutScript } from './embedded-script.js';
import { withProseUnfenced } from './fenced-prose.js';
import { PairedMarks } from './paired-marks.js';
import { withoutStruckElements } from './struck-elements.js';

/** Docusaurus `:::tip`, MkDocs `!!! note`, `/// note` and `=== "Tab"`, and lines that only call a template. */
const DIRECTIVE =
  /^(?::{3,}(?!:).*|\/{3,}(?: *[a-z][\w-]*(?: *\|.*)?)?|--8<-- +["'].*|\{\* .* \*\}|<<< +[\w@./].*|(?:!!!|\?\?\?\+?) +\w.*|===[+!]{0,2} +".*|\{\{[<%].*[>%]\}\}|\{%.*%\}|\{:.*\}|\([\w.:/ -]{1,200}\)=|\[TOC\]|\[\[_?toc_?\]\])\s*$/i;
const BLOCK_OPTION = /^ {4,}[\w-]+:(?: |$)/;
const TEMPLATE_TAG =
  /^\{(?:\{[<%].*?[>%]\}\}|%.*?%\}|[#:][^{}\n]*\}| +(?:\.[\w-]+ +){0,9}#[^{}\n]*\})/;
const MAX_TAG_LENGTH = 300;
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
    const start = context.lineStart + line.pos;
    context.addElement(context.elt('Directive', start, start + content.length));
    const hasOptions = /^\/+ *\w/.test(content);
    while (context.nextLine() && hasOptions && BLOCK_OPTION.test(line.text.slice(line.basePos)));
    return true;
  },
};

/** Pairing delimiters takes quadratic time, so past this many in a paragraph they are text. */
const MAX_DELIMITERS = 2000;
const DELIMITERS = new Set(Buffer.from('*_~`[]<'));
const delimitersSeen = new WeakMap<InlineContext, number>();

const surplusDelimiter: InlineParser = {
  name: 'SurplusDelimiter',
  before: 'Escape',
  parse(context, next, position) {
    if (context.text.length < MAX_DELIMITERS || !DELIMITERS.has(next)) return -1;
    const seen = (delimitersSeen.get(context) ?? 0) + 1;
    delimitersSeen.set(context, seen);
    return seen > MAX_DELIMITERS ? position + 1 : -1;
  },
};

const hidden: InlineParser = {
  name: 'Hidden',
  parse(context, next, position) {
    if (next !== 0) return -1;
    let end = position;
    while (context.char(end) === 0) end++;
    return context.addElement(context.elt('Hidden', position, end));
  },
};

/** Matches words, or a whole run of spaces that is not a hard break. */
const PLAIN_TEXT = /[a-zA-Z\d.,\x80-\uffff]+| +(?![ \n])/y;

/**
 * Skips plain text quickly. The parser would try every rule on each character, which is quadratic
 * on spaces.
 */
const plainText: InlineParser = {
  name: 'PlainText',
  before: 'Escape',
  parse({ text, offset }, _next, position) {
    PLAIN_TEXT.lastIndex = position - offset;
    return PLAIN_TEXT.test(text) ? offset + PLAIN_TEXT.lastIndex : -1;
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
    'Hidden',
    { name: 'Directive', block: true },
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
    plainText,
    surplusDelimiter,
    hidden,
    {
      name: 'TemplateTag',
      parse(context, next, position) {
        if (next !== OPENING_BRACE) return -1;
        const tag = TEMPLATE_TAG.exec(context.slice(position, position + MAX_TAG_LENGTH))?.[0];
        if (!tag) return -1;
        return context.addElement(context.elt('TemplateTag', position, position + tag.length));
      },
    },
  ],
};

const markdownParser = parser.configure([Table, TaskList, SiteSyntax, PairedMarks]);

const mdxParser = markdownParser.configure(Components);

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
/**
 * A heading's mark with a non-breaking or full-width space, as Option or a Chinese input method
 * types it.
 */
const ODD_SPACE_IN_HEADING = /^(#{1,6})[\u00a0\u3000]/gm;

/**
 * Prepares the text from `start` on for the parser, by masking what is not Markdown. Offsets are
 * preserved.
 */
export function syntaxOf(text: string, start: number, mdx: boolean): string {
  const shown = withoutStruckElements('\n'.repeat(start) + withProseUnfenced(text.slice(start)));
  const spaced = withoutScript(shown, mdx).replace(ODD_SPACE_IN_HEADING, '$1 ');
  // The parser rejects a table's delimiter row with trailing spaces, so they become dashes.
  return spaced.replace(PADDED_TABLE_RULE, (line) => {
    const rule = line.trimEnd();
    const dashes = '-'.repeat(line.length - rule.length + 1);
    return rule.includes('-') && rule.includes('|') ? rule.replace('-', dashes) : line;
  });
}

export function parseMarkdown(syntax: string, mdx: boolean): Tree {
  return (mdx ? mdxParser : markdownParser).parse(syntax);
}
