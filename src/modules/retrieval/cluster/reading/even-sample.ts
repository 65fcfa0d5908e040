/** Every nth of a sequence whose length is not known ahead, with n doubled to keep at most `limit`. */
export class EvenSample<Item> {
  items: Item[] = [];
  private stride = 1;
  private seen = 0;

  constructor(private readonly limit: number) {}

  /** Offers `count` items, and makes only those that it keeps. */
  offer(count: number, itemAt: (at: number) => Item): void {
    for (let at = 0; at < count; at++, this.seen++) {
      if (this.seen % this.stride !== 0 || this.items.push(itemAt(at)) <= this.limit) continue;
      this.items = this.items.filter((_, place) => place % 2 === 0);
      this.stride *= 2;
    }
  }
}
