import { yieldIfDue } from '../../common/time-slice.js';
import { analyse } from '../retrieval/index.js';
import { type Sentence, Sentences } from './sentences.js';

const termsOf = ({ subject, wording }: Sentence) => new Set(analyse(`${subject} ${wording}`));

const cache = new WeakMap<Sentences, WeakMap<Sentences, Promise<AddedSentences>>>();

/**
 * The sentences that a later version of a document has and an earlier one lacks. They are computed
 * once for each pair of versions.
 */
export class AddedSentences extends Sentences {
  /** For each term, the indexes in `all` of the sentences that contain it. */
  private readonly postings = new Map<string, number[]>();
  private readonly termCounts: number[] = [];

  static between(before: Sentences, after: Sentences): Promise<AddedSentences> {
    const byLater = cache.get(before) ?? new WeakMap<Sentences, Promise<AddedSentences>>();
    const added = byLater.get(after) ?? new AddedSentences().collect(before, after);
    cache.set(before, byLater.set(after, added));
    return added;
  }

  /**
   * Returns the first sentence with the highest Dice coefficient above `minSimilarity`. With
   * `heading`, only sentences under that heading count.
   */
  mostSimilar(sentence: Sentence, minSimilarity: number, heading?: string): Sentence | undefined {
    const terms = termsOf(sentence);
    const shared = new Uint32Array(this.all.length);
    for (const term of terms) {
      for (const at of this.postings.get(term) ?? []) shared[at] = (shared[at] ?? 0) + 1;
    }
    let best: { candidate?: Sentence; similarity: number } = { similarity: minSimilarity };
    this.all.forEach((candidate, at) => {
      const similarity = (2 * (shared[at] ?? 0)) / (terms.size + (this.termCounts[at] ?? 0));
      const fits =
        similarity > best.similarity && (heading ?? candidate.heading) === candidate.heading;
      if (fits) best = { candidate, similarity };
    });
    return best.candidate;
  }

  private async collect(before: Sentences, after: Sentences): Promise<this> {
    for (const sentence of after.all) {
      await yieldIfDue();
      if (before.matchesUnderHeadingOf(sentence).length > 0) continue;
      const terms = termsOf(sentence);
      for (const term of terms) {
        const places = this.postings.get(term);
        if (places) places.push(this.all.length);
        else this.postings.set(term, [this.all.length]);
      }
      this.termCounts.push(terms.size);
      this.add(sentence);
    }
    return this;
  }
}
