import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Principal } from '../../auth/index.js';
import { DocumentAccess, type DocumentRef, type PinnedCorpus } from '../../corpus/index.js';
import { type MaskedSegment, maskSegment } from '../sparse/masked-segment.js';
import { MemoryIndex } from '../sparse/memory-index.js';
import { IndexCache } from './index-cache.js';

const MASKS_PER_VERSION = 32;

/** Applies access lists and tombstones, as they stand now, before anything is counted or scored. */
@Injectable()
export class ReadableIndexes {
  /** Keyed by the first corpus's segments, so that its masks leave memory with them. */
  private readonly masked = new WeakMap<MaskedSegment[], LRUCache<string, MemoryIndex>>();

  constructor(
    private readonly cache: IndexCache,
    private readonly access: DocumentAccess,
  ) {}

  async open(
    caller: Principal,
    corpora: PinnedCorpus[],
    exclude: readonly string[] = [],
  ): Promise<MemoryIndex> {
    const versions = await Promise.all(
      corpora.map((each) => this.cache.get(caller.projectId, each)),
    );
    const scopes = corpora.map(({ scope }) => scope);
    const hidden = await this.access.hiddenFrom(caller, scopes);
    const gone = scopes.find((scope) => !hidden.has(scope));
    if (gone !== undefined) throw new Error(`The scope ${gone} is no longer kept.`);

    const excluded = new Set(exclude);
    const isReadable = (document: DocumentRef) =>
      !excluded.has(document.documentId) && hidden.get(document.scope)?.hides(document) === false;

    const [first = []] = versions;
    const masks = this.masked.get(first) ?? new LRUCache({ max: MASKS_PER_VERSION });
    this.masked.set(first, masks);
    const key = JSON.stringify([corpora, scopes.map((scope) => hidden.get(scope)?.key), exclude]);
    const index =
      masks.get(key) ??
      new MemoryIndex(
        versions
          .flat()
          .map(({ segment, visible }) =>
            maskSegment(segment, (document, at) => visible[at] === 1 && isReadable(document)),
          ),
      );
    masks.set(key, index);
    return index;
  }
}
