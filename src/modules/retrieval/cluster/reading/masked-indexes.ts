import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database } from '../../../../common/database/index.js';
import { HOUR } from '../../../../common/durations.js';
import { SearchUnavailable } from '../../search-unavailable.js';
import { ClusterClient } from '../client/cluster-client.js';
import type { SearchReply } from '../client/cluster-replies.js';
import { addsUpTo, countOf, totalsOf } from '../client/totals.js';
import { ClusterIndexes } from '../cluster-indexes.js';
import { ClusterFeeder } from '../feeding/cluster-feeder.js';
import { pauseAfter } from './catch-up.js';
import {
  type DocumentMask,
  type DocumentSelection,
  haveChanged,
  type IndexContent,
  isWhole,
  loadMask,
} from './document-mask.js';

const MASKS_CACHED = 128;

/** A mask that can go stale unseen is used for at most this many times as long as it took to load. */
const LIFE_IF_INCOMPLETE = 10;

interface CachedMask {
  mask: Promise<DocumentMask>;
  revision: number | undefined;
  /** By `performance.now()`. Postgres can change what a mask lacks without a write to the index. */
  staleAt: number;
}

/** One index of the cluster, narrowed to some documents. */
export interface MaskedIndex {
  mask: DocumentMask;
  dimensions: number | null;
  /** Each search must have `mask.filter`. It rejects unless the cluster holds just what Postgres expects. */
  search(searches: object[]): Promise<SearchReply[]>;
}

/** Opens indexes under masks, which it caches for as long as Postgres says that they hold. */
@Injectable()
export class MaskedIndexes {
  /** Rises with each search that fails, so that tasks can be held back until one succeeds. */
  failures = 0;
  private readonly masks = new LRUCache<string, CachedMask>(
    // So that the labels of an erased document leave this process's memory.
    { max: MASKS_CACHED, ttl: HOUR, ttlAutopurge: true },
  );

  /** Masks whose checksum the cluster has matched. */
  private readonly verified = new WeakSet<DocumentMask>();

  constructor(
    private readonly db: Database,
    private readonly client: ClusterClient,
    private readonly indexes: ClusterIndexes,
    private readonly feeder: ClusterFeeder,
  ) {}

  /** Opens it again and again while `waits` says so. To give up, `waits` may throw. */
  async openWhen(
    selection: DocumentSelection,
    content: IndexContent,
    waits: (mask: DocumentMask, waitedMs: number) => boolean,
    signal: AbortSignal,
  ): Promise<MaskedIndex> {
    const startedAt = performance.now();
    for (;;) {
      const index = await this.open(selection, content);
      const waitedMs = performance.now() - startedAt;
      if (index.mask.due > 0) {
        if (content.space) this.feeder.requestSpace(content.space);
        else this.feeder.wake();
      }
      if (!waits(index.mask, waitedMs)) return index;
      await pauseAfter(waitedMs, signal);
    }
  }

  private async open(selection: DocumentSelection, content: IndexContent): Promise<MaskedIndex> {
    const {
      alias = '',
      dimensions = null,
      revision,
      generation,
    } = (await this.indexes.find(content.name)) ?? {};
    const key = `${content.name} ${generation ?? 0} ${selection.key}`;
    const known = this.masks.get(key);
    const cached = known ?? this.load(key, selection, content, revision);
    let mask = await cached.mask;
    if (cached === known && (await this.isStale(cached, content, revision))) {
      const latest = this.masks.get(key);
      const isRenewed = latest && latest !== cached;
      mask = await (isRenewed ? latest : this.load(key, selection, content, revision)).mask;
    }
    // The first write makes the index, and may come between the two reads.
    if (!alias && mask.entries > 0) return this.open(selection, content);
    return { mask, dimensions, search: (searches) => this.search(alias, key, mask, searches) };
  }

  private async isStale(cached: CachedMask, content: IndexContent, revision?: number) {
    const mask = await cached.mask;
    if (isWhole(mask)) return false;
    const isOld = performance.now() > cached.staleAt;
    if (!mask.gaps) return isOld || cached.revision !== revision;
    // A document that is erased before it is written stays a gap, which no wait would close.
    return (isOld && mask.due > 0) || haveChanged(this.db, mask.gaps, content);
  }

  private load(
    key: string,
    selection: DocumentSelection,
    content: IndexContent,
    revision?: number,
  ) {
    const startedAt = performance.now();
    const cached = { mask: loadMask(this.db, selection, content), revision, staleAt: Infinity };
    this.masks.set(key, cached);
    cached.mask.then(
      () => (cached.staleAt = startedAt + LIFE_IF_INCOMPLETE * (performance.now() - startedAt)),
      () => this.masks.delete(key),
    );
    return cached;
  }

  /**
   * A cluster that has lost entries answers as if they had never been, so every request counts them.
   * Summing checksums reads every entry, so that is done once for a mask, and then by the repair.
   */
  private async search(alias: string, key: string, mask: DocumentMask, searches: object[]) {
    try {
      const isVerified = this.verified.has(mask);
      const check = isVerified ? countOf(mask.filter) : totalsOf(mask.filter);
      const replies = await this.client.search(alias, [...searches, check]);
      const totals = replies.pop();
      if (isVerified ? totals?.hits.total?.value === mask.entries : addsUpTo(totals, mask)) {
        this.verified.add(mask);
        return replies;
      }
      this.masks.delete(key);
      throw new SearchUnavailable('behind', 'It does not hold what Postgres says that it should.');
    } catch (error) {
      this.failures++;
      // A cluster that is only busy or away would be no better for a repair.
      if (error instanceof SearchUnavailable && error.state === 'behind')
        this.feeder.wake('repair');
      throw error;
    }
  }
}
