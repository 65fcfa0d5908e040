import { setTimeout as sleep } from 'node:timers/promises';

interface Waiting<Item> {
  item: Item;
  resolve: () => void;
  reject: (error: unknown) => void;
}

/**
 * Group commit: one batch is flushed at a time, and what arrives meanwhile forms the next.
 * A lone item waits only `lingerMs`, and a burst shares its round trips.
 */
export class Batcher<Item> {
  private waiting: Waiting<Item>[] = [];
  private flushing: Promise<void> | undefined;

  constructor(
    private readonly flush: (items: Item[]) => Promise<unknown>,
    private readonly limits: { maxSize: number; lingerMs?: number },
  ) {}

  /** Settles as the batch that holds `item` does. */
  add(item: Item): Promise<void> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ item, resolve, reject });
      this.flushing ??= this.flushAll();
    });
  }

  async idle(): Promise<void> {
    await this.flushing;
  }

  private async flushAll(): Promise<void> {
    const { maxSize, lingerMs } = this.limits;
    do {
      await (lingerMs && this.waiting.length < maxSize ? sleep(lingerMs) : Promise.resolve());
      const batch = this.waiting.splice(0, maxSize);
      try {
        await this.flush(batch.map(({ item }) => item));
        for (const { resolve } of batch) resolve();
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    } while (this.waiting.length > 0);
    this.flushing = undefined;
  }
}
