import { Injectable } from '@nestjs/common';
import { Database, type Sql, sql } from '../../../../common/database/index.js';
import { type DocumentRef, KEPT_DOCUMENTS } from '../../../corpus/index.js';
import { embeddersOf } from '../../../policy/index.js';
import { vectorCount } from '../../dense/embedding-backlog.js';
import { spaceOf } from '../../dense/embedding-space.js';
import { WantedModels } from '../../dense/wanted-models.js';
import { ClusterSettings } from '../cluster.settings.js';
import { vectorIndexOf, WORDS_INDEX } from '../entries/index-layout.js';

const BATCH = { documents: 500, chunks: 4000 };
/** So that a small change does not wait behind a large one. */
const LATEST_FIRST = sql`ORDER BY is_newest DESC, added_at DESC NULLS LAST, document_id`;

export interface Unwritten extends DocumentRef {
  projectId: string;
  /** How many chunks, or vectors, Postgres has to give. */
  chunks: number;
}

/** What Postgres holds and the search cluster does not. */
@Injectable()
export class ClusterBacklog {
  constructor(
    private readonly db: Database,
    private readonly settings: ClusterSettings,
    private readonly wanted: WantedModels,
  ) {}

  async wantedSpaces(): Promise<string[]> {
    const embedders = (await this.wanted.list()).flatMap((models) => embeddersOf(models));
    return [...new Set(embedders.map(spaceOf))];
  }

  nextWords(): Promise<Unwritten[]> {
    return this.batchOf(sql`
      SELECT project_id, scope, document_id, document_version, chunks FROM ${KEPT_DOCUMENTS} m
      WHERE chunks > 0 AND NOT ${isTaken(WORDS_INDEX)} ${LATEST_FIRST}`);
  }

  /**
   * A document is written with its first vectors, and again with its last. With `evenPartly` it is
   * written in between too, since a model may fail on some for good.
   */
  nextVectors(space: string, evenPartly: boolean): Promise<Unwritten[]> {
    const index = vectorIndexOf(space);
    // Sorting comes before counting, so that counting stops once the batch is full.
    return this.batchOf(sql`
      SELECT project_id, scope, document_id, document_version, embedded AS chunks FROM (
        SELECT m.*, ${vectorCount(space)} AS embedded, ${writtenChunks(index)} AS written
        FROM (SELECT * FROM ${KEPT_DOCUMENTS} m WHERE NOT ${isTaken(index)} ${LATEST_FIRST} OFFSET 0) m
        OFFSET 0
      ) m WHERE embedded > written AND (embedded = chunks OR written = 0 OR ${evenPartly})`);
  }

  /**
   * In chunks, for the rows `m` of a subquery with `document_version` and `chunks`. Vectors count
   * only once their document has them all. Null where there is no cluster.
   */
  async lag(documents: Sql = KEPT_DOCUMENTS, spaces?: string[]) {
    if (!this.settings.isEnabled) return null;
    const sumWhere = async (condition: Sql) => {
      const { chunks } = await this.db.one<{ chunks: number }>(sql`
        SELECT coalesce(sum(chunks), 0) AS chunks FROM ${documents} m WHERE ${condition}`);
      return chunks;
    };
    const lag = { words: await sumWhere(sql`${writtenChunks(WORDS_INDEX)} = 0`), vectors: 0 };
    for (const space of spaces ?? (await this.wantedSpaces())) {
      lag.vectors += await sumWhere(sql`
        CASE WHEN ${writtenChunks(vectorIndexOf(space))} < chunks THEN ${vectorCount(space)} = chunks END`);
    }
    return lag;
  }

  private async batchOf(documents: Sql): Promise<Unwritten[]> {
    const rows = await this.db.rows<Unwritten>(sql`${documents} LIMIT ${BATCH.documents}`);
    const batch = new Map<string, Unwritten>();
    let chunks = 0;
    for (const row of rows) {
      batch.set(row.documentVersion, row);
      if ((chunks += row.chunks) >= BATCH.chunks) break;
    }
    return [...batch.values()];
  }
}

/** Whether the row `m` is wholly in the index, or some process is writing it. */
function isTaken(index: string): Sql {
  return sql`EXISTS (
    SELECT FROM cluster_documents c WHERE (c.document_version, c.index_name) = (m.document_version, ${index})
      AND coalesce(c.claimed_until > now(), c.chunks = m.chunks))`;
}

function writtenChunks(index: string): Sql {
  return sql`coalesce((
    SELECT c.chunks FROM cluster_documents c
    WHERE (c.document_version, c.index_name) = (m.document_version, ${index})
      AND c.claimed_until IS NULL), 0)`;
}
