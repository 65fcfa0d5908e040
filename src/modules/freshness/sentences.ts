import { countLeading, firstEndingAfter } from '../../common/binary-search.js';
import { yieldIfDue } from '../../common/time-slice.js';
import { rendered, type Span, type StoredDocument } from '../corpus/index.js';
import { contextOf, sentencesOf } from '../retrieval/index.js';

export interface Sentence extends Span {
  /** As a reader sees it, so that wrapping it anew or changing a link's target changes nothing. */
  wording: string;
  /** Its term, or its row's header. Under another, the same words say something else. */
  owner: string;
  heading: string;
}

/** Sentences in order, to be looked up by place or by what they say. */
export class Sentences {
  readonly all: Sentence[] = [];
  private readonly byWording = new Map<string, Sentence[]>();

  add(sentence: Sentence): void {
    this.all.push(sentence);
    for (const key of [sayingOf(sentence), identityOf(sentence)]) {
      const same = this.byWording.get(key);
      if (same) same.push(sentence);
      else this.byWording.set(key, [sentence]);
    }
  }

  touching(span: Span): Sentence[] {
    const end = countLeading(this.all, ({ start }) => start < span.end);
    return this.all.slice(firstEndingAfter(this.all, span.start), end);
  }

  /** Those that say the same, under any heading. */
  twinsOf(sentence: Sentence): Sentence[] {
    return this.byWording.get(sayingOf(sentence)) ?? [];
  }

  /** Those that say the same under the same heading. */
  nearTwinsOf(sentence: Sentence): Sentence[] {
    return this.byWording.get(identityOf(sentence)) ?? [];
  }
}

const sayingOf = ({ owner, wording }: Sentence) => `${owner}\0${wording}`;
const identityOf = (sentence: Sentence) => `${sentence.heading}\0${sayingOf(sentence)}`;

const known = new WeakMap<StoredDocument, Promise<Sentences>>();

export function readSentences(document: StoredDocument): Promise<Sentences> {
  const sentences = known.get(document) ?? split(document);
  known.set(document, sentences);
  return sentences;
}

async function split(document: StoredDocument): Promise<Sentences> {
  const plain = (span: Span) => rendered(document, span).replace(/\s+/g, ' ').trim();
  const sentences = new Sentences();
  for (const [index, block] of document.blocks.entries()) {
    const { subject, lead } = contextOf(document, index);
    const owning = block.kind === 'table-row' ? lead : subject;
    const owner = owning ? plain(owning) : '';
    const heading = document.sections[block.section]?.headings.at(-1) ?? '';
    for (const { start, end } of sentencesOf(document, block)) {
      sentences.add({ start, end, wording: plain({ start, end }), owner, heading });
      await yieldIfDue();
    }
  }
  return sentences;
}
