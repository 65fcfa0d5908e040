import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { HOUR } from '../../../../common/durations.js';
import { type EmbeddingModel, isBuiltIn } from '../../../policy/index.js';
import type { DenseList } from '../../dense/dense-lists.js';
import { coveredBy } from '../../dense/document-languages.js';
import { vectorCount } from '../../dense/embedding-backlog.js';
import { EmbeddingLoop } from '../../dense/embedding-loop.js';
import { roleOf, spaceOf } from '../../dense/embedding-space.js';
import { StoredVectors } from '../../dense/stored-vectors.js';
import { worthWaitingFor } from '../../dense/vector-wait.js';
import type { DenseResult, NearestRequest, QueryVector } from '../../search-index.js';
import { SearchUnavailable } from '../../search-unavailable.js';
import { vectorIndexOf } from '../entries/index-layout.js';
import { CATCH_UP_MS, lagTest } from './catch-up.js';
import { type ChunkVectors, cosinesTo, nearestAmong, spreadOf } from './cosines.js';
import {
  type DocumentMask,
  type DocumentSelection,
  type IndexContent,
  isWhole,
} from './document-mask.js';
import { type MaskedIndex, MaskedIndexes } from './masked-indexes.js';

/** The graph search is approximate, so it looks at more chunks than a list keeps. */
const NEIGHBOURS = { k: 40, method_parameters: { ef_search: 200 } };

export function vectorsBy(model: EmbeddingModel): IndexContent {
  const space = spaceOf(model);
  return {
    name: vectorIndexOf(space),
    space,
    covers: coveredBy(model),
    available: vectorCount(space),
  };
}

interface Found extends QueryVector {
  model: EmbeddingModel;
  mask: DocumentMask;
  chunkIds: string[];
}

/** Searches by meaning in the cluster. It finds the chunks, and their vectors in Postgres give the cosines. */
@Injectable()
export class ClusterVectors {
  /** By mask. The time limit is for the vectors of an erased document. */
  private readonly samples = new LRUCache<string, ChunkVectors>({
    max: 16,
    ttl: HOUR,
    ttlAutopurge: true,
  });
  /** Selections whose last vectors a question has already waited for in vain. */
  private readonly waitedFor = new LRUCache<string, true>({ max: 1000 });

  constructor(
    private readonly indexes: MaskedIndexes,
    private readonly stored: StoredVectors,
    private readonly embedding: EmbeddingLoop,
  ) {}

  async nearest(selection: DocumentSelection, request: NearestRequest): Promise<DenseResult> {
    const found: Found[] = [];
    let isComplete = true;
    for (const embedder of request.embedders) {
      const { model } = embedder;
      const content = vectorsBy(model);
      const { mask } = await this.indexes.openWhen(selection, content, () => false, request.signal);
      if (isBuiltIn(model) && !mask.isNeeded) {
        isComplete &&= isWhole(mask);
        continue;
      }
      const queries = await embedder.embedQueries();
      if (queries.length === 0) continue;
      const waits = this.patienceFor(selection, model, request.waitUntil);
      const index = await this.indexes.openWhen(selection, content, waits, request.signal);
      const fits = index.mask.entries > 0 && queries[0]?.vector.length === index.dimensions;
      isComplete &&= isWhole(index.mask) && (fits || !index.mask.isNeeded);
      if (fits) found.push(...(await neighboursOf(queries, model, index)));
    }
    const lists = await this.listsOf(found, request.alsoChunkIds);
    return { lists, degradations: isComplete ? [] : ['DENSE_INDEX_INCOMPLETE'] };
  }

  /** A question can do without vectors that do not exist yet, but not without those that the cluster lacks. */
  private patienceFor(selection: DocumentSelection, model: EmbeddingModel, waitUntil: number) {
    const key = spaceOf(model) + selection.key;
    const isBehind = lagTest();
    let behindSince: number | undefined;
    return (mask: DocumentMask, waitedMs: number): boolean => {
      const { due, unavailable } = mask;
      behindSince = isBehind(mask) ? (behindSince ?? waitedMs) : undefined;
      if (behindSince !== undefined) {
        if (waitedMs - behindSince < CATCH_UP_MS) return true;
        throw new SearchUnavailable('behind', `It lacks ${due} vectors.`);
      }
      if (unavailable === 0) return false;
      this.embedding.wake();
      if (performance.now() > waitUntil) this.waitedFor.set(key, true);
      return unavailable <= worthWaitingFor(model) && !this.waitedFor.has(key);
    };
  }

  private async listsOf(found: Found[], alsoChunkIds: string[]): Promise<DenseList[]> {
    const wanted = [...new Set([...found.flatMap(({ chunkIds }) => chunkIds), ...alsoChunkIds])];
    const bySpace = new Map<string, ChunkVectors>();
    const lists: DenseList[] = [];
    for (const { model, mask, query, vector, chunkIds } of found) {
      const space = spaceOf(model);
      const vectors = bySpace.get(space) ?? (await this.stored.ofChunks(space, wanted));
      bySpace.set(space, vectors);
      const sample =
        this.samples.get(mask.id) ?? (await this.stored.ofChunks(space, mask.sampledChunkIds));
      this.samples.set(mask.id, sample, { noUpdateTTL: true });
      const similarities = cosinesTo(vector, vectors);
      const nearest = nearestAmong(chunkIds, similarities);
      const about = { role: roleOf(model), query, complete: isWhole(mask) };
      if (nearest.length > 0)
        lists.push({ ...about, nearest, similarities, ...spreadOf(vector, sample) });
    }
    return lists;
  }
}

async function neighboursOf(
  queries: QueryVector[],
  model: EmbeddingModel,
  index: MaskedIndex,
): Promise<Found[]> {
  const { mask } = index;
  // OpenSearch refuses a query of all zeros, which is near nothing.
  const pointing = queries.filter(({ vector }) => vector.some(Boolean));
  const replies = await index.search(
    pointing.map(({ vector }) => ({
      query: { knn: { vector: { vector: [...vector], filter: mask.filter, ...NEIGHBOURS } } },
      size: NEIGHBOURS.k,
      stored_fields: '_none_',
      docvalue_fields: ['key'],
    })),
  );
  return pointing.map((query, at) => {
    const chunkIds = replies[at]?.hits.hits.map(({ fields }) => fields.key[0]) ?? [];
    return { ...query, model, mask, chunkIds };
  });
}
