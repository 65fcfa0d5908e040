import { Injectable } from '@nestjs/common';
import { Database, sql, type Transaction } from '../../../common/database/index.js';
import { chunkIdOf, type DocumentRef, placeOfChunk, storedVersionsOf } from '../../corpus/index.js';
import { lengthOf } from './vectors.js';

export interface ChunkContent {
  document: DocumentRef;
  position: number;
  contentSha256: string;
}

/**
 * Reads and writes `chunk_vectors`. Deleting a document version cascades to its rows, so an
 * embedding that is in flight cannot outlive an erasure.
 */
@Injectable()
export class StoredVectors {
  constructor(private readonly db: Database) {}

  async ofDocuments(space: string, documentVersions: string[]) {
    const rows = await this.db.rows<{
      documentVersion: string;
      position: number;
      vector: Buffer;
    }>(sql`
      SELECT document_version, position, vector FROM chunk_vectors
      WHERE document_version = ANY(${documentVersions}) AND space = ${space}`);
    const found = new Map<string, { position: number; vector: Int8Array }[]>();
    for (const { documentVersion, position, vector } of rows) {
      const vectors = found.get(documentVersion) ?? [];
      vectors.push({ position, vector: new Int8Array(vector) });
      found.set(documentVersion, vectors);
    }
    return found;
  }

  /** By chunk id. */
  async ofChunks(space: string, chunkIds: string[]) {
    const places = chunkIds.map(placeOfChunk);
    const rows = await this.db.rows<{
      documentVersion: string;
      position: number;
      vector: Buffer;
    }>(sql`
      SELECT c.* FROM unnest(
        ${places.map(({ documentVersion }) => documentVersion)}::text[],
        ${places.map(({ position }) => position)}::integer[]
      ) AS wanted (version, place), LATERAL (
        SELECT document_version, position, vector FROM chunk_vectors
        WHERE (document_version, space, position) = (version, ${space}, place) OFFSET 0
      ) c`);
    return new Map(
      rows.map(({ documentVersion, position, vector: bytes }) => {
        const vector = new Int8Array(bytes);
        return [chunkIdOf(documentVersion, position), { vector, length: lengthOf(vector) }];
      }),
    );
  }

  async positionsIn(space: string, documentVersions: string[]) {
    const rows = await this.db.rows<{ documentVersion: string; positions: number[] }>(sql`
      SELECT document_version, array_agg(position) AS positions FROM chunk_vectors
      WHERE document_version = ANY(${documentVersions}) AND space = ${space}
      GROUP BY document_version`);
    return new Map(rows.map((row) => [row.documentVersion, new Set(row.positions)]));
  }

  /** Finds vectors by the hash of their text, within one project, so that none can probe another's text. */
  async ofContents(projectId: string, space: string, hashes: string[]) {
    const rows = await this.db.rows<{ hash: string; vector: Buffer }>(sql`
      SELECT hash, vector FROM unnest(${hashes}::text[]) AS hash, LATERAL (
        SELECT vector FROM chunk_vectors
        WHERE (content_sha256, space, project_id) = (hash, ${space}, ${projectId}) LIMIT 1
      ) known`);
    return new Map<string, Int8Array>(
      rows.map(({ hash, vector }) => [hash, new Int8Array(vector)]),
    );
  }

  /**
   * Skips the chunks of a document version that has been deleted in the meantime. Rows are inserted
   * in order, so that two workers who save the same ones cannot deadlock.
   */
  async save(
    tx: Transaction,
    projectId: string,
    space: string,
    chunks: (ChunkContent & { vector: Int8Array })[],
  ): Promise<void> {
    await tx.run(sql`
      INSERT INTO chunk_vectors
        (project_id, scope, document_id, document_version, space, position, content_sha256, vector)
      SELECT project_id, scope, document_id, document_version, ${space}, position, hash, vector
      FROM unnest(
        ${chunks.map(({ document }) => document.scope)}::text[],
        ${chunks.map(({ document }) => document.documentId)}::text[],
        ${chunks.map(({ document }) => document.documentVersion)}::text[],
        ${chunks.map(({ position }) => position)}::integer[],
        ${chunks.map(({ contentSha256 }) => contentSha256)}::text[],
        ${chunks.map(({ vector }) => Buffer.from(vector))}::bytea[]
      ) AS chunk (scope, document_id, document_version, position, hash, vector)
      JOIN ${storedVersionsOf(projectId)} d USING (scope, document_id, document_version)
      ORDER BY document_version, position
      FOR KEY SHARE OF d
      ON CONFLICT DO NOTHING`);
  }
}
