import type { DenseList } from '../dense/dense-lists.js';

type Role = DenseList['role'];

/** Keeps a few chunks that are all alike from making a small difference look large. */
const MIN_DEVIATION = 0.03;
/** Where both embedders have a say. */
const ENGLISH_SHARE = 0.6;
/** A chunk stands out with this cosine, if it closes this share of the next one's distance to 1. */
const STANDING_OUT = { cosine: 0.55, lead: 0.5 };

/** How near chunks are to one query, by all the embedders that could read it. */
export class DenseSimilarity {
  constructor(private readonly lists: DenseList[]) {}

  get isKnown(): boolean {
    return this.lists.length > 0;
  }

  /** In standard deviations above the average chunk, so that embedders can be compared. */
  standardScore(chunkId: string): number | undefined {
    const [general, english] = [this.general, this.of('english')].map((list) => {
      const cosine = list?.similarities[chunkId];
      if (!list || cosine === undefined) return undefined;
      return (cosine - list.mean) / Math.max(MIN_DEVIATION, list.deviation);
    });
    if (general === undefined || english === undefined) return general ?? english;
    return ENGLISH_SHARE * english + (1 - ENGLISH_SHARE) * general;
  }

  /** From 0 for the average chunk to 1 for the query's own text, whatever the model's range. */
  closeness(chunkId: string): number {
    const { mean = 0, similarities = {} } = this.general ?? {};
    return ((similarities[chunkId] ?? mean) - mean) / Math.max(MIN_DEVIATION, 1 - mean);
  }

  /** Whether it is far nearer than any other. That cannot be known while some lack their vectors. */
  standsOut(chunkId: string): boolean {
    const [best, next] = this.general?.complete ? this.general.nearest : [];
    if (best?.chunkId !== chunkId || !next || best.similarity < STANDING_OUT.cosine) return false;
    const distance = Math.max(MIN_DEVIATION, 1 - next.similarity);
    return best.similarity - next.similarity >= STANDING_OUT.lead * distance;
  }

  cosine(role: Role, chunkId: string): number | undefined {
    return this.of(role)?.similarities[chunkId];
  }

  /** The embedder that reads every language. */
  get general(): DenseList | undefined {
    return this.of('multilingual') ?? this.of('server');
  }

  private of(role: Role): DenseList | undefined {
    return this.lists.find((list) => list.role === role);
  }
}
