import { countLeading, firstEndingAfter } from '../../common/binary-search.js';
import { yieldIfDue } from '../../common/time-slice.js';
import { rendered, type Span, type StoredDocument } from '../corpus/index.js';
import { contextOf, sentencesOf } from '../retrieval/index.js';

export interface Sentence extends Span {
  /**
   * The rendered text, so that rewrapping the sentence or changing a link's target is not an edit.
   */
  wording: string;
  /**
   * The term that the sentence defines, or its table row's header. The same words about another
   * subject are another statement.
   */
  subject: string;
  heading: string;
}

/** A document's sentences in order, which can be looked up by position or by wording. */
export class Sentences {
  readonly all: Sentence[] = [];
  private readonly byWording = new Map<string, Sentence[]>();

  add(sentence: Sentence): void {
    this.all.push(sentence);
    for (const key of [wordingKeyOf(sentence), headingKeyOf(sentence)]) {
      const same = this.byWording.get(key);
      if (same) same.push(sentence);
      else this.byWording.set(key, [sentence]);
    }
  }

  touching(span: Span): Sentence[] {
    const end = countLeading(this.all, ({ start }) => start < span.end);
    return this.all.slice(firstEndingAfter(this.all, span.start), end);
  }

  /** Returns the sentences with the same subject and wording, under any heading. */
  matchesOf(sentence: Sentence): Sentence[] {
    return this.byWording.get(wordingKeyOf(sentence)) ?? [];
  }

  /** Returns the sentences with the same subject and wording, under the same heading. */
  matchesUnderHeadingOf(sentence: Sentence): Sentence[] {
    return this.byWording.get(headingKeyOf(sentence)) ?? [];
  }
}

const wordingKeyOf = ({ subject, wording }: Sentence) => `${subject}\0${wording}`;
const headingKeyOf = (sentence: Sentence) => `${sentence.heading}\0${wordingKeyOf(sentence)}`;

const cache = new WeakMap<StoredDocument, Promise<Sentences>>();

export function readSentences(document: StoredDocument): Promise<Sentences> {
  const sentences = cache.get(document) ?? split(document);
  cache.set(document, sentences);
  return sentences;
}

async function split(document: StoredDocument): Promise<Sentences> {
  const plain = (span: Span) => rendered(document, span).replace(/\s+/g, ' ').trim();
  const sentences = new Sentences();
  for (const [index, block] of document.blocks.entries()) {
    const { subject, lead } = contextOf(document, index);
    const subjectSpan = block.kind === 'table-row' ? lead : subject;
    const subjectText = subjectSpan ? plain(subjectSpan) : '';
    const heading = document.sections[block.section]?.headings.at(-1) ?? '';
    for (const { start, end } of sentencesOf(document, block)) {
      sentences.add({ start, end, wording: plain({ start, end }), subject: subjectText, heading });
      await yieldIfDue();
    }
  }
  return sentences;
}
