import { rendered, type Span, type StoredDocument } from '../corpus/index.js';
import { sentencesOf, type Place } from '../planners/index.js';
import { contextOf } from '../retrieval/index.js';

export interface Sentence extends Span {
  /** As a reader sees it, so that wrapping it anew or changing a link's target changes nothing. */
  wording: string;
  /** Its term, or its row's header. Under another, the same words say something else. */
  owner: string;
  heading: string;
}

export function sentencesAt({ document, span }: Place): Sentence[] {
  return readSentences(document).filter(({ start, end }) => start < span.end && span.start < end);
}

const known = new WeakMap<StoredDocument, Sentence[]>();

export function readSentences(document: StoredDocument): Sentence[] {
  const plain = (span: Span) => rendered(document, span).replace(/\s+/g, ' ').trim();
  const sentences =
    known.get(document) ??
    document.blocks.flatMap((block, index) => {
      const { subject, lead } = contextOf(document, index);
      const owning = block.kind === 'table-row' ? lead : subject;
      const owner = owning ? plain(owning) : '';
      const heading = document.sections[block.section]?.headings.at(-1) ?? '';
      return sentencesOf(document, block).map((span) => ({
        ...span,
        wording: plain(span),
        owner,
        heading,
      }));
    });
  known.set(document, sentences);
  return sentences;
}
