import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { type EmbeddingModel, isBuiltIn, supportsLanguage } from '../../policy/index.js';
import type { DenseResult, NearestRequest, QueryEmbedder } from '../search-index.js';
import { type MaskedSegment, maskSegment, visibleDocuments } from '../sparse/masked-segment.js';
import { denseLists, type DenseScan } from './dense-lists.js';
import { DocumentLanguages } from './document-languages.js';
import { EmbeddingLoop } from './embedding-loop.js';
import { roleOf, spaceOf } from './embedding-space.js';
import { VectorCache } from './vector-cache.js';
import { POLL_MS, worthWaitingFor } from './vector-wait.js';

interface Prepared {
  scans: DenseScan[];
  degradation?: string;
}

/** Searches by meaning among the vectors in this process's memory. */
@Injectable()
export class MemoryVectors {
  constructor(
    private readonly languages: DocumentLanguages,
    private readonly cache: VectorCache,
    private readonly loop: EmbeddingLoop,
  ) {}

  /** `readable` is already masked for the caller. */
  async nearest(readable: MaskedSegment[], request: NearestRequest): Promise<DenseResult> {
    const scans: DenseScan[] = [];
    const degradations = new Set<string>();
    for (const embedder of request.embedders) {
      const prepared = await this.prepare(embedder, readable, scans, request);
      scans.push(...prepared.scans);
      if (prepared.degradation) degradations.add(prepared.degradation);
    }
    const lists = await denseLists(scans, request.alsoChunkIds);
    return { lists, degradations: [...degradations] };
  }

  private async prepare(
    embedder: QueryEmbedder,
    readable: MaskedSegment[],
    earlier: DenseScan[],
    { waitUntil, signal }: NearestRequest,
  ): Promise<Prepared> {
    const { model } = embedder;
    const covered = await this.covered(model, readable);
    if (!covered.isNeeded) return { scans: [], degradation: covered.degradation };

    const queries = await embedder.embedQueries();
    const dimensions = queries[0]?.vector.length;
    if (dimensions === undefined) return { scans: [] };
    const widths = new Map(earlier.map(({ role, vector }) => [role, vector.length]));
    const loaded =
      this.cache.hasRoomFor(readable, [...widths.values(), dimensions]) &&
      (await this.load(model, covered.parts, dimensions, waitUntil, signal));
    if (!loaded) return { scans: [], degradation: 'DENSE_INDEX_TOO_LARGE' };
    return {
      scans: queries.map((query) => ({ role: roleOf(model), ...query, ...loaded })),
      degradation: loaded.complete ? undefined : 'DENSE_INDEX_INCOMPLETE',
    };
  }

  /** Masks out documents in languages that the model does not read. Those not detected yet stay in. */
  private async covered(model: EmbeddingModel, readable: MaskedSegment[]) {
    const hasChunks = (part: MaskedSegment) => visibleDocuments(part).some((it) => it.chunkCount);
    if (roleOf(model) !== 'english') {
      return { parts: readable, isNeeded: !isBuiltIn(model) || readable.some(hasChunks) };
    }
    let isNeeded = false;
    const parts: MaskedSegment[] = [];
    for (const part of readable) {
      const languages = await this.languages.ofVisible(part);
      const covered = maskSegment(part.segment, ({ chunkCount }, at) => {
        if (!part.visible[at] || chunkCount === 0) return false;
        const language = languages[at];
        if (language && !supportsLanguage(model, language)) return false;
        isNeeded ||= language !== undefined;
        return true;
      });
      parts.push(covered);
    }
    const degradation = parts.some(hasChunks) ? 'DENSE_INDEX_INCOMPLETE' : undefined;
    return { parts, isNeeded, degradation };
  }

  private async load(
    model: EmbeddingModel,
    covered: MaskedSegment[],
    dimensions: number,
    waitUntil: number,
    signal: AbortSignal,
  ): Promise<Pick<DenseScan, 'parts' | 'complete'> | undefined> {
    const space = spaceOf(model);
    const mostToWaitFor = worthWaitingFor(model);
    const parts: DenseScan['parts'] = [];
    let complete = true;
    for (const { segment, visible } of covered) {
      const cached = this.cache.entryFor(segment, space, dimensions);
      if (!cached) return undefined;
      let lacking = await this.cache.fill(cached, space, visible);
      if (lacking > 0) this.loop.wake();
      while (lacking > 0 && lacking <= mostToWaitFor && !cached.waitedFor) {
        await sleep(POLL_MS, undefined, { signal });
        lacking = await this.cache.fill(cached, space, visible);
        cached.waitedFor ||= performance.now() > waitUntil;
      }
      complete &&= lacking === 0;
      parts.push({ vectors: cached.vectors, visible });
    }
    return { parts, complete };
  }
}
