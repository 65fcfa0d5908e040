import { Injectable } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { Database, type Transaction, sql } from '../../../common/database/index.js';
import { faultPoint } from '../../../common/fault-points.js';
import { Problem } from '../../../common/problem.js';
import { RevocationLog } from '../../audit/index.js';
import type { Principal } from '../../auth/index.js';
import { type AccessChange, AccessLists } from '../access/access-lists.js';
import type { FolderSettings } from '../access/default-lists.js';
import { DocumentAccess } from '../access/document-access.js';
import { lockWithdrawals } from '../access/withdrawal-lock.js';
import type { PinnedCorpus } from '../documents/document-model.js';
import { PublicationGate } from '../extension-points.js';
import { NO_VERSION } from '../names.js';
import { corpusVersionNotFound, scopeNotFound } from '../problems.js';
import { CorpusMembers } from './corpus-members.js';
import { PublicationAccess } from './publication-access.js';
import { checkPublication } from './publication-check.js';
import { CORPUS_ROLLBACK, type Rollback } from './rollbacks.js';
import { type LockedScope, lockScope } from './scope-lock.js';
import { type Revision, VersionWriter } from './version-writer.js';

export interface Publication {
  baseVersion?: string | null;
  put: (AccessChange & { documentVersion: string; renamedFrom?: string | null })[];
  retire: string[];
  gitCommit?: string | null;
  defaultAcl?: string[] | null;
  folder?: (FolderSettings & { deleted?: string[] | null }) | null;
}

/**
 * Publishes and restores corpus versions. Each is one transaction under the scope's lock, so it is
 * all or nothing.
 */
@Injectable()
export class CorpusPublisher {
  constructor(
    private readonly db: Database,
    private readonly discovery: DiscoveryService,
    private readonly writer: VersionWriter,
    private readonly members: CorpusMembers,
    private readonly access: DocumentAccess,
    private readonly accessLists: AccessLists,
    private readonly publicationAccess: PublicationAccess,
    private readonly revocations: RevocationLog,
  ) {}

  publish(caller: Principal, scope: string, publication: Publication): Promise<string> {
    return this.db.transaction((tx) => this.publishIn(tx, caller, scope, publication));
  }

  /**
   * Publishes inside the caller's transaction. It takes the scope's lock, so call it before locking
   * other rows.
   */
  async publishIn(
    tx: Transaction,
    caller: Principal,
    scope: string,
    publication: Publication,
  ): Promise<string> {
    const { baseVersion, put, retire, gitCommit } = publication;
    const { projectId, subject: actor } = caller;
    if (put.some(({ acl }) => acl)) await lockWithdrawals(tx, projectId, 'exclusive');
    const locked = await this.lock(tx, projectId, scope);
    if (baseVersion && baseVersion !== (locked.newestVersion ?? NO_VERSION))
      throw staleBaseVersion(locked);
    const documents = new Map<string, string | null>(retire.map((id) => [id, null]));
    for (const { documentId, documentVersion } of put) documents.set(documentId, documentVersion);
    if (documents.size < put.length + retire.length) {
      throw Problem.invalid('Name each document once, in either put or retire.');
    }
    await this.accessLists.applyPendingRenames(tx, locked, actor);
    const named = [...documents.keys(), ...put.flatMap(({ renamedFrom }) => renamedFrom ?? [])];
    const hidden = await this.access.hiddenAmong(tx, caller, scope, named);
    await checkPublication(tx, locked, publication, hidden);
    const { version, live } = await this.writeAndGate(tx, locked, { documents, actor, gitCommit });
    await this.publicationAccess.assign(tx, caller, locked, publication, { live });
    await faultPoint('corpus.before-publish-commit', scope);
    return version;
  }

  /**
   * Publishes the documents of an older version as a new one. Erased documents stay out, and
   * those that are closed to the caller stay as they are.
   */
  restore(caller: Principal, { scope, version }: PinnedCorpus): Promise<string> {
    const { projectId, subject: actor } = caller;
    return this.db.transaction(async (tx) => {
      const locked = await this.lock(tx, projectId, scope);
      await this.accessLists.applyPendingRenames(tx, locked, actor);
      const { newestVersion } = locked;
      const changes = await this.members.changes(projectId, scope, newestVersion, version, tx);
      if (!changes) throw corpusVersionNotFound(scope);
      const hidden = await this.access.hiddenAmong(tx, caller, scope);
      const documents = new Map<string, string | null>();
      for (const { documentId, after } of changes) {
        if (hidden.closes(documentId)) continue;
        const kept = after !== null && !hidden.erased({ documentId, documentVersion: after });
        documents.set(documentId, kept ? after : null);
      }
      const { gitCommit, liveAt } = await tx.one<{ gitCommit: string | null; liveAt: Date | null }>(
        sql`SELECT git_commit, live_at FROM corpus_versions WHERE version = ${version}`,
      );
      // Exactly these documents were live before, so the gate need not evaluate them again.
      const wasLiveUnchanged = liveAt !== null && documents.size === changes.length;
      const revision = { documents, actor, gitCommit, restoredFrom: version };
      return (await this.writeAndGate(tx, locked, revision, { gated: !wasLiveUnchanged })).version;
    });
  }

  /**
   * Releases a version that a gate held back. False if it is gone, or a later one is live by now.
   */
  async makeLive(
    tx: Transaction,
    projectId: string,
    { scope, version }: PinnedCorpus,
    actor: string,
  ): Promise<boolean> {
    const locked = await lockScope(tx, { projectId, scope });
    const current = await tx.maybe(sql`
      SELECT FROM corpus_versions
      WHERE (project_id, scope, version) = (${projectId}, ${scope}, ${version}) AND number >= coalesce(
        (SELECT number FROM corpus_versions WHERE version = ${locked?.liveVersion ?? null}), 0)`);
    if (!locked || !current) return false;
    await this.goLive(tx, locked, version, actor);
    return true;
  }

  /** Tells whoever waits for a held version that it will not go live. `reason` is for people. */
  async turnDown(
    tx: Transaction,
    projectId: string,
    { scope, version }: PinnedCorpus,
    reason: string,
  ): Promise<void> {
    await tx.run(sql`
      UPDATE corpus_versions SET blocked_reason = ${reason}
      WHERE (project_id, scope, version) = (${projectId}, ${scope}, ${version}) AND live_at IS NULL`);
  }

  private async lock(tx: Transaction, projectId: string, scope: string): Promise<LockedScope> {
    const locked = await lockScope(tx, { projectId, scope });
    if (!locked) throw scopeNotFound(scope);
    return locked;
  }

  private async writeAndGate(
    tx: Transaction,
    locked: LockedScope,
    revision: Revision,
    { gated } = { gated: true },
  ): Promise<{ version: string; live: boolean }> {
    const version = await this.writer.write(tx, locked, revision);
    const gates =
      gated && version !== locked.liveVersion ? PublicationGate.find(this.discovery) : [];
    // Publishing a blocked version again asks for a new verdict.
    await tx.run(sql`
      UPDATE corpus_versions SET blocked_reason = NULL
      WHERE version = ${version} AND blocked_reason IS NOT NULL`);
    for (const gate of gates) {
      const held = await gate.holdsBack(tx, locked.projectId, { scope: locked.scope, version });
      if (held) return { version, live: false };
    }
    await this.goLive(tx, locked, version, revision.actor);
    return { version, live: true };
  }

  private async goLive(tx: Transaction, locked: LockedScope, version: string, actor: string) {
    await this.writer.goLive(tx, locked, version, actor);
    await this.accessLists.applyProposed(tx, locked, actor);
    if (version !== locked.liveVersion) await this.recordIfRollback(tx, locked, version, actor);
  }

  /**
   * Records a restoration in the vault, so that an older backup does not serve the withdrawn text
   * again.
   */
  private async recordIfRollback(
    tx: Transaction,
    locked: LockedScope,
    version: string,
    actor: string,
  ) {
    const { projectId, scope, liveVersion } = locked;
    const isRestoration = await tx.maybe(
      sql`SELECT FROM corpus_versions WHERE version = ${version} AND restored_from IS NOT NULL`,
    );
    if (!isRestoration) return;
    const changes = await this.members.changes(projectId, scope, liveVersion, version, tx);
    const details: Rollback = { changes: changes ?? [] };
    await this.revocations.record(tx, {
      kind: CORPUS_ROLLBACK,
      projectId,
      resource: scope,
      details,
      actor,
    });
  }
}

function staleBaseVersion({ newestVersion }: LockedScope): Problem {
  return Problem.conflict(
    'CORPUS_VERSION_CONFLICT',
    `The scope has moved on to ${newestVersion ?? NO_VERSION}. Read its manifest again, and publish from there.`,
  );
}
