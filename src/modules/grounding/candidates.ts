import type { Span } from '../corpus/index.js';
import { blocksAt, LEANS_BACK, type Passage, type Place, sentencesOf } from '../retrieval/index.js';

export interface Candidate extends Place {
  /** Code shows one way among many, so it can support a statement but not contradict one. */
  isCode: boolean;
}

const MAX_ANTECEDENT_SENTENCES = 2;
/** Pairing words takes quadratic time, and a longer run of text is data rather than a sentence. */
const MAX_LENGTH = 2500;

/**
 * Lists each run of up to `length` sentences in the passages, alone and with the earlier sentences
 * that it refers to.
 */
export function candidatesIn(passages: Passage[], length: number): Candidate[] {
  return passages.flatMap((passage) => {
    const { document } = passage;
    const isShown = ({ start, end }: Span) =>
      start >= passage.span.start && end <= passage.span.end;
    return blocksAt(passage)
      .filter(({ kind }) => kind !== 'heading' && kind !== 'table-header')
      .flatMap((block) =>
        runsOf(document.text, sentencesOf(document, block).filter(isShown), length)
          .filter(
            ({ start, end }) =>
              end - start <= MAX_LENGTH && !/[?？]/.test(document.text.charAt(end - 1)),
          )
          .map((span) => ({ document, span, isCode: block.kind === 'code' })),
      );
  });
}

function runsOf(text: string, sentences: Span[], length: number): Span[] {
  return sentences.flatMap((last, at) => {
    const runs = [last];
    for (let first = at - 1; first >= 0; first--) {
      const [sentence, next] = [sentences[first], sentences[first + 1]];
      if (!sentence || !next) break;
      const refersBack =
        at - first <= MAX_ANTECEDENT_SENTENCES && LEANS_BACK.test(text.slice(next.start, next.end));
      if (at - first >= length && !refersBack) break;
      runs.push({ start: sentence.start, end: last.end });
    }
    return runs;
  });
}
