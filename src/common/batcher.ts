import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { within } from './deadline.js';

interface PendingItem<Item> {
  item: Item;
  resolve: () => void;
  reject: (error: unknown) => void;
}

interface Limits {
  maxSize: number;
  /** How long a batch that is not full waits for more. By default, one turn of the event loop. */
  lingerMs?: number;
  /** The longest that a batch waits for the one before it. By default batches never overlap. */
  patienceMs?: number;
}

/** Group commit: one batch is flushed at a time, and what arrives meanwhile forms the next. */
export class Batcher<Item> {
  private readonly waiting: PendingItem<Item>[] = [];
  private flushing: Promise<void> | undefined;

  constructor(
    private readonly flush: (items: Item[]) => Promise<unknown>,
    private readonly limits: Limits,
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
    const { maxSize, lingerMs, patienceMs } = this.limits;
    do {
      await (lingerMs && this.waiting.length < maxSize ? sleep(lingerMs) : nextTurn());
      const flushed = this.settle(this.waiting.splice(0, maxSize));
      await (patienceMs ? within(patienceMs, flushed).catch(() => undefined) : flushed);
    } while (this.waiting.length > 0);
    this.flushing = undefined;
  }

  private async settle(batch: PendingItem<Item>[]): Promise<void> {
    try {
      await this.flush(batch.map(({ item }) => item));
      for (const { resolve } of batch) resolve();
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
  }
}
