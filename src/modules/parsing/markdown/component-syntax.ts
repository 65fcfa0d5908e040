import type { BlockContext, Element, LeafBlock, Line, MarkdownConfig } from '@lezer/markdown';

/** A component's tag, whose attributes `withoutScript` has already blanked. */
const TAG = /^<(\/?)([A-Z][\w-]*) *(\/?)>/;
const ONLY_TAGS_FOLLOW = /^[ \t]*(?:$|<\/?[A-Z][\w-]* *\/?>[ \t]*(?:$|<))/;
const CLOSED_AT_END = /<\/[A-Z][\w-]* *>\s*$/;
const FENCE = /^(?:`{3,}(?![^`]*`)|~{3,})/;
const BLOCK_START = /^(?:```+[^`]*$|~~~|[-*+] |\d{1,3}[.)] |#{1,6} )/;
/** Tags past this column stay inline, since each tag scans the rest of its line. */
const LAST_COLUMN = 2000;

/** The tag that starts the rest of a line, unless it is part of a sentence. */
function blockTag({ text, pos }: Line): string | undefined {
  const [tag, closes, name = '', isEmpty] = (pos < LAST_COLUMN && TAG.exec(text.slice(pos))) || [];
  if (!tag) return undefined;
  const rest = text.slice(pos + tag.length);
  const closing = rest.indexOf(`</${name}`);
  const after = closing < 0 ? '' : rest.slice(rest.indexOf('>', closing) + 1);
  return ONLY_TAGS_FOLLOW.test(closes || isEmpty ? rest : after) ? tag : undefined;
}

function isFarIndented(line: Line): boolean {
  return line.indent - line.baseIndent >= 4;
}

/** Parses a fence that is indented by four or more, which the parser would open and never close. */
function indentedFence(context: BlockContext, line: Line): boolean {
  const fence = isFarIndented(line) && FENCE.exec(line.text.slice(line.pos))?.[0];
  if (!fence) return false;
  const { pos: margin, baseIndent } = line;
  const start = context.lineStart + margin;
  const code: Element[] = [];
  while (context.nextLine() && (line.next === -1 || line.baseIndent >= baseIndent)) {
    const content = line.text.slice(line.pos).trimEnd();
    if (content.startsWith(fence) && /^[`~]+$/.test(content)) {
      context.nextLine();
      break;
    }
    const from = context.lineStart + Math.min(margin, line.pos);
    code.push(context.elt('CodeText', from, context.lineStart + line.text.length + 1));
  }
  const end = context.prevLineEnd();
  const last = code.pop();
  if (last) code.push(context.elt('CodeText', last.from, last.to - 1));
  context.addElement(context.elt('FencedCode', start, end, code));
  return true;
}

/** Unlike Markdown's own blocks, those in a component end a paragraph however far they are indented. */
function endsLeaf(context: BlockContext, line: Line, leaf: LeafBlock): boolean {
  const rest = line.text.slice(line.pos);
  const tag = blockTag(line);
  const standsApart =
    tag !== undefined &&
    (ONLY_TAGS_FOLLOW.test(rest.slice(tag.length)) || CLOSED_AT_END.test(leaf.content.slice(-80)));
  if (!standsApart && !(isFarIndented(line) && BLOCK_START.test(rest))) return false;
  if (leaf.parsers.some((parser) => parser.finish(context, leaf))) return true;
  const { start, content } = leaf;
  const inline = context.parser.parseInline(content, start);
  context.addLeafElement(leaf, context.elt('Paragraph', start, start + content.length, inline));
  return true;
}

/** In MDX, what a component holds is Markdown, indented or not, with no empty line needed. */
export const Components: MarkdownConfig = {
  defineNodes: [{ name: 'ComponentTag', block: true }],
  remove: ['IndentedCode'],
  parseBlock: [
    { name: 'IndentedFence', before: 'FencedCode', parse: indentedFence },
    {
      name: 'ComponentTag',
      before: 'LinkReference',
      leaf: () => ({ nextLine: endsLeaf, finish: () => false }),
      parse(context, line) {
        const tag = blockTag(line);
        if (!tag) return false;
        const start = context.lineStart + line.pos;
        context.addElement(context.elt('ComponentTag', start, start + tag.length));
        line.moveBase(line.pos + tag.length);
        return null;
      },
    },
  ],
};
