import { Injectable, Logger } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { faultPoint } from '../../../common/fault-points.js';
import { fingerprint, sha256 } from '../../../common/hashing.js';
import {
  type DocumentRef,
  holdAgainstCollection,
  isLiveVersion,
  type PinnedCorpus,
} from '../../corpus/index.js';
import { type MaskedSegment, visibleDocuments } from '../sparse/masked-segment.js';
import type { Segment } from '../sparse/segment.js';
import { decodeSegment, encodeSegment, SEGMENT_FORMAT } from './segment-format.js';

/**
 * `index_segments`: the index of each scope's live version, so that a process need not build it
 * again. Any row may be lost at any time. A segment gives away its documents' words, so a trigger
 * deletes it with the first of them, in the statement that purges or collects that.
 */
@Injectable()
export class StoredSegments {
  private readonly logger = new Logger(StoredSegments.name);

  constructor(private readonly db: Database) {}

  /** The sound segments with any member that `earlier` lacks. It never rejects: they can be built. */
  async completing(
    projectId: string,
    scope: string,
    earlier: Segment[],
    members: DocumentRef[],
  ): Promise<Segment[]> {
    const wanted = lacking(
      members,
      earlier.flatMap(({ documents }) => versionsOf(documents)),
    );
    const segments: Segment[] = [];
    try {
      for (const { id, documentVersions } of await this.list(projectId, scope)) {
        if (!documentVersions.some((version) => wanted.has(version))) continue;
        const segment = await this.load(id);
        if (segment) segments.push(segment);
      }
    } catch (error) {
      this.logger.warn({ msg: 'Stored index segments could not be read', error });
    }
    return segments;
  }

  async holdAll(projectId: string, scope: string, documents: DocumentRef[]): Promise<boolean> {
    const stored = await this.list(projectId, scope);
    const held = stored.flatMap(({ documentVersions }) => documentVersions);
    return lacking(documents, held).size === 0;
  }

  /** Makes `parts` the scope's segments, unless `corpus` is no longer its live version. */
  async replace(projectId: string, corpus: PinnedCorpus, parts: MaskedSegment[]): Promise<void> {
    const inScope = sql`(project_id, scope) = (${projectId}, ${corpus.scope})`;
    const isLive = sql`SELECT WHERE ${isLiveVersion(projectId, corpus.scope, corpus.version)}`;
    if (!(await this.db.maybe(isLive))) return;

    const stored = new Set((await this.list(projectId, corpus.scope)).map(({ id }) => id));
    const unsaved: MaskedSegment[] = [];
    for (const part of parts) {
      if (stored.has(idOf(part.segment))) continue;
      if (!(await this.save(projectId, corpus.scope, part.segment))) unsaved.push(part);
    }
    // In place of a segment that could not be saved, whichever others hold its documents stay.
    await this.db.statement((tx) =>
      tx.run(sql`
      DELETE FROM index_segments WHERE id IN (
        SELECT id FROM index_segments
        WHERE ${inScope} AND id <> ALL(${parts.map(({ segment }) => idOf(segment))})
          AND NOT (format = ${SEGMENT_FORMAT}
            AND document_versions && ${versionsOf(unsaved.flatMap(visibleDocuments))})
        FOR UPDATE SKIP LOCKED)`),
    );
  }

  private list(projectId: string, scope: string) {
    return this.db.rows<{ id: string; documentVersions: string[] }>(sql`
      SELECT id, to_json(document_versions) AS document_versions FROM index_segments
      WHERE (project_id, scope, format) = (${projectId}, ${scope}, ${SEGMENT_FORMAT})`);
  }

  private async load(id: string): Promise<Segment | undefined> {
    const row = await this.db.maybe<{ content: Buffer; contentSha256: string }>(
      sql`SELECT content, content_sha256 FROM index_segments WHERE id = ${id}`,
    );
    if (!row) return undefined;
    if (sha256(row.content) === row.contentSha256) return decodeSegment(row.content);
    this.logger.warn({ msg: 'A stored index segment was damaged, and will be built again', id });
    await this.db.statement((tx) => tx.run(sql`DELETE FROM index_segments WHERE id = ${id}`));
    return undefined;
  }

  /** False if one of its documents has gone or is going. The others cannot go until it is saved. */
  private async save(projectId: string, scope: string, segment: Segment): Promise<boolean> {
    const versions = versionsOf(segment.documents);
    await faultPoint('index.before-save', scope);
    return this.db.transaction(async (tx) => {
      if (!(await holdAgainstCollection(tx, { projectId, scope }, segment.documents))) return false;
      const content = encodeSegment(segment);
      await tx.run(sql`
        INSERT INTO index_segments
          (id, project_id, scope, format, document_versions, content_sha256, content)
        VALUES (${idOf(segment)}, ${projectId}, ${scope}, ${SEGMENT_FORMAT}, ${versions},
          ${sha256(content)}, ${content})
        ON CONFLICT DO NOTHING`);
      return true;
    });
  }
}

/** Workers that index the same documents together come to the same id. */
function idOf({ documents }: Segment): string {
  return fingerprint([SEGMENT_FORMAT, versionsOf(documents)]);
}

function lacking(documents: DocumentRef[], heldVersions: string[]): Set<string> {
  const versions = new Set(versionsOf(documents));
  for (const version of heldVersions) versions.delete(version);
  return versions;
}

function versionsOf(documents: DocumentRef[]): string[] {
  return documents.map(({ documentVersion }) => documentVersion);
}
