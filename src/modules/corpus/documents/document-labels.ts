import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database, sql } from '../../../common/database/index.js';
import { HOUR } from '../../../common/durations.js';
import type { Labels } from '../../../common/labels.js';
import { notErased } from '../access/readable-sql.js';
import { inScope } from '../conditions.js';
import type { PinnedCorpus } from './document-model.js';

type ByDocumentVersion = ReadonlyMap<string, Labels>;

const DOCUMENTS_CACHED = 200_000;

/**
 * Reads the labels in a corpus version. It checks no access, so look up only readable documents.
 */
@Injectable()
export class DocumentLabels {
  private readonly cache = new LRUCache<string, ByDocumentVersion>({
    maxSize: DOCUMENTS_CACHED,
    sizeCalculation: ({ size }) => Math.min(size + 100, DOCUMENTS_CACHED),
    // Entries expire, so that the labels of an erased document leave this process's memory.
    ttl: HOUR,
    ttlAutopurge: true,
  });

  constructor(private readonly db: Database) {}

  /**
   * Labels by document version, for documents that have any. It may include other versions of the
   * scope.
   */
  async of(projectId: string, { scope, version }: PinnedCorpus): Promise<ByDocumentVersion> {
    const cached = this.cache.get(version);
    if (cached) return cached;
    const rows = await this.db.shared.rows<{ documentVersion: string; labels: Labels }>(sql`
      SELECT document_version, labels FROM document_versions d
      WHERE ${inScope({ projectId, scope })} AND labels <> '{}' AND ${notErased('d')}`);
    const found = new Map(rows.map(({ documentVersion, labels }) => [documentVersion, labels]));
    this.cache.set(version, found);
    return found;
  }
}
