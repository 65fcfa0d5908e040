import { Injectable } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { Database, type Queryable, type Transaction, sql } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { AuditLog, RevocationLog } from '../../audit/index.js';
import type { Principal } from '../../auth/index.js';
import { Outbox } from '../../outbox/index.js';
import { AccessLists } from '../access/access-lists.js';
import { DocumentAccess } from '../access/document-access.js';
import { retagRestrictions } from '../access/restrictions.js';
import { lockWithdrawals } from '../access/withdrawal-lock.js';
import { isDocument } from '../conditions.js';
import type { DocumentKey } from '../documents/document-identity.js';
import type { DocumentRef } from '../documents/document-model.js';
import { wasStored } from '../documents/was-stored.js';
import type { Tombstone } from '../entities/tombstone.entity.js';
import { DocumentArchive } from '../extension-points.js';
import { includersOf } from '../includes/include-rows.js';
import { documentNotFound } from '../problems.js';
import { earlierNames, laterNames } from '../renames/other-names.js';
import {
  DOCUMENT_ERASED,
  DOCUMENT_REINSTATED,
  type DocumentErased,
  type DocumentReinstated,
} from '../topics.js';
import { type LockedScope, lockScope } from '../versions/scope-lock.js';
import { VersionWriter } from '../versions/version-writer.js';
import { copyToGeneration } from './carry-over.js';
import { describeFiles, saveErasedFiles } from './erased-files.js';
import { auditResource, erasureNotice } from './tombstones.js';

const COLUMNS = sql`
  project_id, scope, document_id, erasures, erased_by, erased_at, purged_at, reinstated_at`;

/**
 * Erases and reinstates documents. An erasure withdraws at once, and `PurgeConsumer` deletes the
 * text later.
 */
@Injectable()
export class ErasureService {
  constructor(
    private readonly db: Database,
    private readonly discovery: DiscoveryService,
    private readonly access: DocumentAccess,
    private readonly accessLists: AccessLists,
    private readonly writer: VersionWriter,
    private readonly audit: AuditLog,
    private readonly revocations: RevocationLog,
    private readonly outbox: Outbox,
  ) {}

  /**
   * Erases a document, under its other names too. Erasing again changes nothing. An unknown id is
   * refused, since it may be a typing error.
   */
  async erase(caller: Principal, scope: string, documentId: string): Promise<Tombstone> {
    const key = { projectId: caller.projectId, scope, documentId };
    if (!(await this.isKnown(key))) throw documentNotFound(scope, documentId);
    return this.db.transaction(async (tx) => {
      const { locked, tombstone } = await this.lock(tx, key);
      const hidden = await this.access.hiddenAmong(tx, caller, scope, [documentId]);
      if (hidden.closes(documentId)) throw documentNotFound(scope, documentId);
      if (tombstone?.reinstatedAt === null) return tombstone;
      if (locked) await this.accessLists.applyPendingRenames(tx, locked, caller.subject);
      const later = await laterNames(tx, key);
      const closed = await this.access.hiddenAmong(tx, caller, scope, later);
      const names = [documentId, ...later.filter((name) => !closed.closes(name))];
      const otherNames = new Map(
        (await earlierNames(tx, key, names)).map(({ earlierId, reused }) => [earlierId, reused]),
      );
      for (const name of names) otherNames.set(name, false);
      otherNames.delete(documentId);
      for (const [name, reused] of otherNames) {
        await this.eraseName(tx, { ...key, documentId: name }, caller.subject, { reused });
      }
      return this.eraseName(tx, key, caller.subject, { reused: false });
    });
  }

  /** Lets the id be uploaded again. Nothing that was erased comes back. */
  reinstate(caller: Principal, scope: string, documentId: string): Promise<Tombstone> {
    const key = { projectId: caller.projectId, scope, documentId };
    return this.db.transaction(async (tx) => {
      const { tombstone } = await this.lock(tx, key);
      const hidden = await this.access.hiddenAmong(tx, caller, scope, [documentId]);
      if (!tombstone || hidden.closes(documentId)) {
        throw Problem.notFound(
          'ERASURE_NOT_FOUND',
          `${documentId} was never erased from "${scope}". GET /v1/corpora/${scope}/erasures lists what was.`,
        );
      }
      return tombstone.reinstatedAt ? tombstone : this.markReinstated(tx, key, caller.subject);
    });
  }

  /** Repeats an erasure, if this database was restored from before it. */
  reapply(erasure: DocumentErased): Promise<void> {
    return this.db.transaction(async (tx) => {
      const { locked, tombstone } = await this.lock(tx, erasure);
      if ((tombstone?.erasures ?? 0) < erasure.erasures)
        await this.writeTombstone(tx, locked, erasure);
    });
  }

  /**
   * Repeats a reinstatement on a restored backup. Otherwise a second erasure would do nothing, and
   * miss newer text.
   */
  reapplyReinstatement(reinstatement: DocumentReinstated): Promise<void> {
    const { erasures, reinstatedBy, reinstatedAt } = reinstatement;
    return this.db.transaction(async (tx) => {
      const { tombstone } = await this.lock(tx, reinstatement);
      if (tombstone?.erasures !== erasures || tombstone.reinstatedAt) return;
      await this.markReinstated(tx, reinstatement, reinstatedBy, reinstatedAt);
    });
  }

  /** Those of `documents` that are erased, whoever asks. */
  erased<Document extends DocumentRef>(
    db: Queryable,
    projectId: string,
    documents: readonly Document[],
  ): Promise<Document[]> {
    return this.access.withdrawn(db, { projectId, roles: ['admin'], groups: [] }, documents);
  }

  /**
   * Erases one id. A `reused` id loses its old versions, and keeps the document that it has now.
   */
  private async eraseName(
    tx: Transaction,
    key: DocumentKey,
    erasedBy: string,
    { reused }: { reused: boolean },
  ): Promise<Tombstone> {
    await this.eraseIncluders(tx, key, erasedBy);
    const { locked, tombstone } = await this.lock(tx, key);
    if (tombstone?.reinstatedAt === null) return tombstone;
    const erasures = (tombstone?.erasures ?? 0) + 1;
    const survivor = reused ? await copyToGeneration(tx, key, erasures) : null;
    if (!reused) await this.recordErasedFiles(tx, key, erasedBy);
    const written = await this.writeTombstone(tx, locked, { ...key, erasures, erasedBy }, survivor);
    return survivor ? this.markReinstated(tx, key, erasedBy) : written;
  }

  /**
   * Erases the versions of pages that include the file. The pages may be uploaded again without it.
   */
  private async eraseIncluders(
    tx: Transaction,
    file: DocumentKey,
    erasedBy: string,
  ): Promise<void> {
    for (const { documentId, erasures: before, survives } of await includersOf(tx, file)) {
      const [key, erasures] = [{ ...file, documentId }, before + 1];
      const { locked } = await this.lock(tx, key);
      const survivor = survives ? await copyToGeneration(tx, key, erasures) : null;
      await this.writeTombstone(tx, locked, { ...key, erasures, erasedBy }, survivor);
      await this.markReinstated(tx, key, erasedBy);
    }
  }

  /** Stores, in the vault too, the hashes that identify the document's files under another name. */
  private async recordErasedFiles(tx: Transaction, key: DocumentKey, actor: string): Promise<void> {
    const { projectId, scope: resource, documentId } = key;
    const details = { documentId, files: await describeFiles(tx, key) };
    if (details.files.length === 0) return;
    await saveErasedFiles(tx, key, details);
    await this.revocations.record(tx, {
      kind: 'erased-files',
      projectId,
      resource,
      details,
      actor,
    });
  }

  private async isKnown(key: DocumentKey): Promise<boolean> {
    if (await wasStored(this.db, key)) return true;
    for (const archive of DocumentArchive.find(this.discovery)) {
      if (await archive.has(key)) return true;
    }
    return false;
  }

  private async lock(tx: Transaction, key: DocumentKey) {
    await lockWithdrawals(tx, key.projectId, 'exclusive');
    const locked = await lockScope(tx, key);
    const tombstone = await tx.maybe<Tombstone>(
      sql`SELECT ${COLUMNS} FROM tombstones WHERE ${isDocument(key)}`,
    );
    return { locked, tombstone };
  }

  private async writeTombstone(
    tx: Transaction,
    locked: LockedScope | undefined,
    erasure: Omit<DocumentErased, 'erasedAt'> & { erasedAt?: string },
    survivor: string | null = null,
  ): Promise<Tombstone> {
    const { projectId, scope, documentId, erasures, erasedBy: actor, erasedAt = null } = erasure;
    const tombstone = await tx.one<Tombstone>(sql`
      INSERT INTO tombstones (project_id, scope, document_id, erasures, erased_by, erased_at)
      VALUES (${projectId}, ${scope}, ${documentId}, ${erasures}, ${actor}, coalesce(${erasedAt}, now()))
      ON CONFLICT (project_id, scope, document_id) DO UPDATE SET
        erasures = excluded.erasures, erased_by = excluded.erased_by,
        erased_at = excluded.erased_at, purged_at = NULL, reinstated_at = NULL
      RETURNING ${COLUMNS}`);
    await retagRestrictions(tx, erasure);
    if (locked?.newestVersion) {
      const documents = new Map([[documentId, survivor]]);
      const version = await this.writer.write(tx, locked, { documents, actor });
      // An erasure bypasses the publication gate, but must not make a held version live.
      if (locked.newestVersion === locked.liveVersion) {
        await this.writer.goLive(tx, locked, version, actor);
      }
    }
    await this.audit.record(tx, { ...auditResource(erasure), actor, action: 'document.erased' });
    await this.outbox.send(tx, DOCUMENT_ERASED, erasureNotice(tombstone));
    return tombstone;
  }

  private async markReinstated(tx: Transaction, key: DocumentKey, actor: string, at?: string) {
    const tombstone = await tx.one<Tombstone & { reinstatedAt: Date }>(sql`
      UPDATE tombstones SET reinstated_at = coalesce(${at}, now()) WHERE ${isDocument(key)}
      RETURNING ${COLUMNS}`);
    const { projectId, scope, documentId, erasures, reinstatedAt } = tombstone;
    await retagRestrictions(tx, key);
    await this.audit.record(tx, { ...auditResource(key), actor, action: 'document.reinstated' });
    const reinstatement = {
      reinstatedBy: actor,
      reinstatedAt: reinstatedAt.toISOString(),
      erasures,
    };
    await this.outbox.send(tx, DOCUMENT_REINSTATED, {
      projectId,
      scope,
      documentId,
      ...reinstatement,
    });
    return tombstone;
  }
}
