import type { Inline } from '../../../common/answers/index.js';
import { type Markup, renderedBlock, type Span, type StoredDocument } from '../../corpus/index.js';
import { blocksAt } from '../../retrieval/index.js';

const CODE_MARK = /^(?:`+|<\/?code>)$/;
/** Marks where inline code starts or ends. Stored text never holds a NUL. */
const EDGE = '\0';

/** A part of one block as a reader sees it, with what its source marks as code. */
export function inlinesAt(document: StoredDocument, span: Span): Inline[] {
  const { text } = document;
  const [block] = blocksAt({ document, span });
  const isCodeMark = ({ start, end }: Markup) => CODE_MARK.test(text.slice(start, end));
  const marks = block?.markup?.filter(isCodeMark) ?? [];
  const isPaired = marks.length % 2 === 0;
  const markup = block?.markup?.map((mark) =>
    isPaired && marks.includes(mark) ? { start: mark.start, end: mark.end, shown: EDGE } : mark,
  );
  const startsInCode = isPaired && marks.filter(({ start }) => start < span.start).length % 2 === 1;
  const shown = renderedBlock(text, { start: span.start, end: span.end, markup });
  return alternating(`${startsInCode ? EDGE : ''}${shown}`.split(EDGE));
}

/** A model's own sentence, which may put names in backticks. */
export function inlinesOf(sentence: string): Inline[] {
  return alternating(sentence.split(/`([^`\n]+)`/));
}

function alternating(pieces: string[]): Inline[] {
  return pieces
    .map((text, at): Inline & { text: string } => ({
      kind: at % 2 === 1 && text.trim() ? 'code' : 'text',
      text,
    }))
    .filter(({ text }) => text !== '');
}
