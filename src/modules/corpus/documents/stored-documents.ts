import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database, sql } from '../../../common/database/index.js';
import { HOUR } from '../../../common/durations.js';
import type { Structure } from '../../parsing/index.js';
import { faultPoint } from '../../../common/fault-points.js';
import type { Labels } from '../../../common/labels.js';
import { notErased } from '../access/readable-sql.js';
import { CorpusSettings } from '../corpus.settings.js';
import { type DocumentKey, chunkIdOf } from './document-identity.js';
import type { DocumentRef, StoredDocument } from './document-model.js';
import { uniformBlock } from './uniform-block.js';

type Row = Omit<StoredDocument, keyof Structure | 'labels'> & {
  structure: Structure;
  labels: Labels | null;
};

const BATCH_SIZE = 50;
/** A rough cost in memory of one block with its markup. */
const BLOCK_BYTES = 200;
/** Entries expire, so that text erased through another process leaves this process's memory too. */
const CACHED_FOR_MS = HOUR;

/**
 * Reads document versions through a cache. It checks no access, and the cache may outlast an
 * erasure made through another process, so ask `DocumentAccess` before showing anything.
 */
@Injectable()
export class StoredDocuments {
  private readonly cache: LRUCache<string, StoredDocument>;
  /** Loads in flight. Concurrent readers of a version share one statement and one copy. */
  private readonly loading = new Map<string, Promise<Map<string, StoredDocument>>>();

  constructor(
    private readonly db: Database,
    settings: CorpusSettings,
  ) {
    const maxSize = settings.documentCacheMb * 2 ** 20;
    this.cache = new LRUCache({
      maxSize,
      ttl: CACHED_FOR_MS,
      ttlAutopurge: true,
      // A document that is larger than the whole cache is kept alone, not loaded for every run.
      sizeCalculation: ({ text, blocks }) =>
        Math.min(2 * text.length + BLOCK_BYTES * (blocks.length + 1), maxSize),
    });
  }

  async get(projectId: string, ref: DocumentRef): Promise<StoredDocument | null> {
    return (await this.getMany(projectId, [ref]))[0] ?? null;
  }

  /** In the order of `refs`, with null for a version that is gone. At most one statement. */
  async getMany(projectId: string, refs: DocumentRef[]): Promise<(StoredDocument | null)[]> {
    const lookups = refs.map((ref) => {
      const key = cacheKey(projectId, ref);
      return { ref, key, cached: this.cache.get(key) };
    });
    const missing = lookups.filter(({ key, cached }) => !cached && !this.loading.has(key));
    if (missing.length > 0)
      this.startLoading(projectId, new Map(missing.map(({ key, ref }) => [key, ref])));
    return Promise.all(
      lookups.map(
        async ({ key, cached }) => cached ?? (await this.loading.get(key))?.get(key) ?? null,
      ),
    );
  }

  /**
   * Reads many versions for a pass over a whole scope. It bypasses the cache and skips deleted
   * versions.
   */
  async *inBatches(projectId: string, refs: DocumentRef[]): AsyncGenerator<StoredDocument[]> {
    for (let start = 0; start < refs.length; start += BATCH_SIZE) {
      yield await this.load(projectId, refs.slice(start, start + BATCH_SIZE));
    }
  }

  evict({ projectId, scope, documentId }: DocumentKey): void {
    const prefix = cacheKey(projectId, { scope, documentId, documentVersion: '' });
    for (const key of [...this.cache.keys()]) if (key.startsWith(prefix)) this.cache.delete(key);
    for (const key of this.loading.keys()) if (key.startsWith(prefix)) this.loading.delete(key);
  }

  private startLoading(projectId: string, refs: Map<string, DocumentRef>): void {
    const loading = this.load(projectId, [...refs.values()]).then(
      (documents) =>
        new Map(documents.map((document) => [cacheKey(projectId, document), document])),
    );
    const settle = (found?: Map<string, StoredDocument>) => {
      for (const key of refs.keys()) {
        // A document that was evicted while it was loading is not cached.
        if (this.loading.get(key) !== loading) continue;
        this.loading.delete(key);
        this.cache.set(key, found?.get(key));
      }
    };
    for (const key of refs.keys()) this.loading.set(key, loading);
    loading.then(settle, () => settle());
  }

  private async load(projectId: string, refs: DocumentRef[]): Promise<StoredDocument[]> {
    if (refs.length === 0) return [];
    await faultPoint('documents.before-load', refs[0]?.scope);
    // OFFSET 0 keeps this one index lookup per version, whatever the table's statistics say.
    const rows = await this.db.rows<Row>(sql`
      SELECT d.scope, d.document_id, d.document_version, d.title, d.url, d.text, d.structure,
        nullif(d.labels, '{}') AS labels
      FROM unnest(
        ${refs.map(({ scope }) => scope)}::text[],
        ${refs.map(({ documentId }) => documentId)}::text[],
        ${refs.map(({ documentVersion }) => documentVersion)}::text[]
      ) AS wanted (scope, document_id, document_version), LATERAL (
        SELECT * FROM document_versions
        WHERE (project_id, scope, document_id, document_version)
          = (${projectId}, wanted.scope, wanted.document_id, wanted.document_version)
        OFFSET 0
      ) d
      WHERE ${notErased('d')}`);
    return rows.map(({ structure: { sections, blocks, chunks }, labels, ...document }) => ({
      ...document,
      ...(labels && { labels }),
      sections,
      blocks: blocks.map(uniformBlock),
      chunks: chunks.map(({ start, end, firstBlock, endBlock }, position) => ({
        start,
        end,
        firstBlock,
        endBlock,
        chunkId: chunkIdOf(document.documentVersion, position),
      })),
    }));
  }
}

function cacheKey(projectId: string, { scope, documentId, documentVersion }: DocumentRef): string {
  return `${projectId}\0${scope}\0${documentId}\0${documentVersion}`;
}
