import { createHash } from 'node:crypto';

/** The same seed gives the same order on every machine. */
export class Random {
  private drawn = 0;

  constructor(private readonly seed: string) {}

  shuffled<Item>(items: Item[]): Item[] {
    return items
      .map((item) => ({ item, rank: this.next() }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ item }) => item);
  }

  private next(): number {
    return createHash('sha256').update(`${this.seed} ${this.drawn++}`).digest().readUInt32BE();
  }
}
