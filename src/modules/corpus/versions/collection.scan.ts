import { DiscoveryService } from '@nestjs/core';
import { Database, type Sql, type Transaction, sql } from '../../../common/database/index.js';
import { HOUR } from '../../../common/durations.js';
import { faultPoint } from '../../../common/fault-points.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { SYSTEM_ACTOR } from '../../audit/index.js';
import { AccessLists } from '../access/access-lists.js';
import { notErased } from '../access/readable-sql.js';
import { inScope, memberAt } from '../conditions.js';
import { CorpusSettings } from '../corpus.settings.js';
import type { ScopeKey } from '../documents/document-identity.js';
import type { DocumentRef, PinnedCorpus } from '../documents/document-model.js';
import { CorpusReferences, PurgeHold } from '../extension-points.js';
import { type LockedScope, lockScope } from './scope-lock.js';

/**
 * The most rows of each kind that a pass deletes from one scope, so that its lock is held briefly.
 */
const BATCH_SIZE = 2000;

/** Deletes corpus versions and document versions that nothing refers to any more. */
@ScheduledScan()
export class CorpusCollectionScan implements Scan {
  readonly name = 'corpus-collection';
  readonly everyMs = HOUR;
  private readonly cutOff: Sql;

  constructor(
    private readonly db: Database,
    private readonly discovery: DiscoveryService,
    private readonly accessLists: AccessLists,
    { retentionDays }: CorpusSettings,
  ) {
    this.cutOff = sql`now() - ${retentionDays} * interval '1 day'`;
  }

  async pass(): Promise<Finding[]> {
    const findings: Finding[] = [];
    const scopes = await this.db.rows<ScopeKey>(sql`SELECT project_id, scope FROM corpus_scopes`);
    for (const key of scopes) {
      const [versions, documents] = await this.db.transaction(async (tx) => {
        const locked = await lockScope(tx, key);
        if (!locked) return [0, 0];
        await faultPoint('corpus.before-collect', key.scope);
        // Renames are detected by comparing texts, so they are traced before any text is deleted.
        await this.accessLists.applyPendingRenames(tx, locked, SYSTEM_ACTOR);
        return [await this.collectVersions(tx, locked), await this.collectDocuments(tx, locked)];
      });
      if (versions + documents === 0) continue;
      const detail = `Collected ${versions} corpus versions and ${documents} document versions.`;
      findings.push({ resource: `${key.projectId}/${key.scope}`, outcome: 'pruned', detail });
    }
    return findings;
  }

  /**
   * Deletes unused corpus versions. The newest and the live one stay, as does the previous live one
   * unless the scope is deleted.
   */
  private async collectVersions(tx: Transaction, locked: LockedScope): Promise<number> {
    let unused = await tx.rows<PinnedCorpus>(sql`
      SELECT scope, version FROM corpus_versions
      WHERE ${inScope(locked)} AND number < ${locked.newestNumber}
        AND coalesce(replaced_at, published_at) < ${this.cutOff}
        AND version NOT IN (
          SELECT version FROM corpus_versions WHERE ${inScope(locked)} AND live_at IS NOT NULL
          ORDER BY number DESC
          LIMIT (SELECT CASE WHEN deleted_at IS NULL THEN 2 ELSE 1 END FROM corpus_scopes WHERE ${inScope(locked)}))`);
    for (const referrer of CorpusReferences.find(this.discovery)) {
      if (unused.length === 0) break;
      const inUse = await referrer.corpusVersionsInUse(tx, locked.projectId, unused);
      const kept = new Set(inUse.map(({ version }) => version));
      unused = unused.filter(({ version }) => !kept.has(version));
    }
    if (unused.length === 0) return 0;
    const versions = unused.slice(0, BATCH_SIZE).map(({ version }) => version);
    await tx.run(sql`DELETE FROM corpus_versions WHERE version = ANY(${versions})`);
    await tx.run(sql`
      DELETE FROM corpus_members m WHERE ${inScope(locked)} AND until_number IS NOT NULL AND NOT EXISTS (
        SELECT FROM corpus_versions WHERE ${inScope(locked)} AND ${memberAt(sql`number`)})`);
    return versions.length;
  }

  /** Deletes document versions that no corpus version holds. Erased ones are left to the purge. */
  private async collectDocuments(tx: Transaction, locked: LockedScope): Promise<number> {
    let unused = await tx.rows<DocumentRef>(sql`
      SELECT scope, document_id, document_version FROM document_versions d
      WHERE ${inScope(locked)} AND stored_at < ${this.cutOff} AND ${notErased('d')}
      EXCEPT SELECT scope, document_id, document_version FROM corpus_members WHERE ${inScope(locked)}`);
    if (unused.length === 0) return 0;
    for (const holder of PurgeHold.find(this.discovery)) {
      const isHeld = await holder.heldIn(tx, locked.projectId);
      unused = unused.filter((document) => !isHeld(document));
    }
    const versions = unused.slice(0, BATCH_SIZE).map(({ documentVersion }) => documentVersion);
    await tx.run(sql`
      WITH collected AS (
        DELETE FROM document_versions WHERE ${inScope(locked)} AND document_version = ANY(${versions})
        RETURNING project_id, scope, document_id
      )
      INSERT INTO collected_documents (project_id, scope, document_id) TABLE collected
      ON CONFLICT DO NOTHING`);
    return versions.length;
  }
}
