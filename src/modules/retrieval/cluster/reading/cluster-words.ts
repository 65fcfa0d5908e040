import type { WordIndex } from '../../search-index.js';
import { withinBudget } from '../../sparse/posting-budget.js';
import type { Hit, SearchTerm, SparseIndex, TermStatistics } from '../../sparse/sparse-index.js';
import { type Figure, markOf } from '../entries/word-entries.js';
import type { MaskedIndex } from './masked-indexes.js';
import { ClusterTermStatistics } from './term-statistics.js';
import { WordSearch } from './word-search.js';

/** Stands in for a count that has yet to be fetched. A term in so many chunks is not taken for a typo. */
const PLACEHOLDER_COUNT = 2;

/**
 * One question's view of the words in the cluster. A step that asks for something new gets a
 * placeholder, and its result is thrown away. All that it asked for is then fetched together, and
 * the step runs again, until a run has needed no placeholder.
 */
export class ClusterWords implements WordIndex, SparseIndex {
  readonly chunkCount: number;
  readonly documentCount: number;
  private readonly figures: ClusterTermStatistics;
  private readonly words: WordSearch;
  private readonly held = new Map<string, number[]>();
  private readonly hits = new Map<string, Hit[]>();
  private readonly wantedFigures = new Map<string, [Figure, number]>();
  private readonly wantedLookUps = new Map<string, () => Promise<unknown>>();

  constructor(index: MaskedIndex) {
    this.chunkCount = index.mask.chunks;
    this.documentCount = index.mask.documents;
    this.figures = new ClusterTermStatistics(index);
    this.words = new WordSearch(index);
  }

  async read<Result>(step: (index: SparseIndex) => Result): Promise<Result> {
    for (;;) {
      const result = step(this);
      if (!this.hasGivenPlaceholders) return result;
      const [figures, lookUps] = [
        [...this.wantedFigures.values()],
        [...this.wantedLookUps.values()],
      ];
      this.wantedFigures.clear();
      this.wantedLookUps.clear();
      await this.figures.fetch(figures);
      for (const lookUp of lookUps) await lookUp();
    }
  }

  chunksWith(id: number): number {
    return this.figure('chunks', id);
  }

  /** The other figures are asked for only once some chunk is known to hold the term. */
  statistics(id: number): TermStatistics {
    const isHeld = Boolean(this.figures.get('chunks', id));
    const figure = (name: Figure) => (isHeld ? this.figure(name, id) : 0);
    return {
      chunks: this.chunksWith(id),
      documents: figure('documents'),
      repeated: figure('repeated'),
      labelled: figure('labelled'),
    };
  }

  heldAmong(ids: number[]): number[] {
    return this.lookUp(this.held, ids.join(), () => this.figures.heldAmong(ids));
  }

  search(terms: SearchTerm[], limit: number, alsoChunkIds: string[] = []): Hit[] {
    const [rare] = withinBudget(terms, this);
    // Weights that rest on a placeholder are not worth searching by.
    if (this.hasGivenPlaceholders) return [];
    const key = JSON.stringify([
      terms.map(({ weight, forms }) => [weight, forms]),
      limit,
      alsoChunkIds,
    ]);
    return this.lookUp(this.hits, key, () =>
      this.words.search({ terms, rare, limit, alsoChunkIds }),
    );
  }

  private get hasGivenPlaceholders(): boolean {
    return this.wantedFigures.size + this.wantedLookUps.size > 0;
  }

  private figure(name: Figure, id: number): number {
    const count = this.figures.get(name, id);
    if (count === undefined) this.wantedFigures.set(markOf(name, id), [name, id]);
    return count ?? PLACEHOLDER_COUNT;
  }

  private lookUp<Item>(known: Map<string, Item[]>, key: string, fetch: () => Promise<Item[]>) {
    const found = this.chunkCount === 0 ? [] : known.get(key);
    if (!found) this.wantedLookUps.set(key, async () => known.set(key, await fetch()));
    return found ?? [];
  }
}
