import { Injectable } from '@nestjs/common';
import { Database, type Sql, type Transaction, sql } from '../../../common/database/index.js';
import { AuditLog, RevocationLog } from '../../audit/index.js';
import type { Principal } from '../../auth/index.js';
import { inScope, memberAt } from '../conditions.js';
import type { ScopeKey } from '../documents/document-identity.js';
import { wasStored } from '../documents/was-stored.js';
import { Inclusions } from '../includes/inclusions.js';
import { documentNotFound } from '../problems.js';
import { earlierNames } from '../renames/other-names.js';
import { type Rename, traceRenames } from '../renames/trace-renames.js';
import { lockScope } from '../versions/scope-lock.js';
import { DocumentAccess } from './document-access.js';
import { describeListChange } from './list-changes.js';
import { listForRetiredText, sameGroups } from './list-rules.js';
import { readRestrictions, retagRestrictions } from './restrictions.js';
import { type ReusedName, VersionLists } from './version-lists.js';
import { lockWithdrawals } from './withdrawal-lock.js';

export interface AccessChange {
  documentId: string;
  documentVersion?: string;
  /** An empty list opens the document to its project. With no list, the current one is kept. */
  acl?: readonly string[] | null;
}

/** A retired document, with the old and the new list of the document that now holds its text. */
interface RetiredListChange {
  documentId: string;
  before: readonly string[] | null;
  after: readonly string[];
}

interface GroupedChange {
  acl: string[];
  documentIds: string[];
  documentVersions: (string | undefined)[];
}

/**
 * Changes the access lists of documents, and records each change in the audit log and the vault. A
 * method that takes `tx` needs the scope's lock, and also the withdrawal lock if the change narrows
 * a list.
 */
@Injectable()
export class AccessLists {
  constructor(
    private readonly db: Database,
    private readonly access: DocumentAccess,
    private readonly versionLists: VersionLists,
    private readonly inclusions: Inclusions,
    private readonly audit: AuditLog,
    private readonly revocations: RevocationLog,
  ) {}

  /**
   * Sets one document's list. The document may be retired, since old reports may still quote it.
   */
  set(caller: Principal, scope: string, documentId: string, acl: string[]): Promise<void> {
    const key = { projectId: caller.projectId, scope, documentId };
    return this.db.transaction(async (tx) => {
      await lockWithdrawals(tx, key.projectId, 'exclusive');
      const locked = await lockScope(tx, key);
      const hidden = await this.access.hiddenAmong(tx, caller, scope, [documentId]);
      if (!locked || hidden.closes(documentId) || !(await wasStored(tx, key))) {
        throw documentNotFound(scope, documentId);
      }
      await this.applyPendingRenames(tx, locked, caller.subject);
      await this.apply(tx, locked, [{ documentId, acl }], caller.subject);
      await this.versionLists.clearCurrent(tx, key, caller.subject);
    });
  }

  /**
   * Applies lists at once, whether they narrow or widen, and to the documents' earlier names too.
   */
  async apply(tx: Transaction, locked: ScopeKey, changes: AccessChange[], actor: string) {
    const lists = new Map(
      changes.flatMap(({ documentId, acl }) => (acl ? [[documentId, acl]] : [])),
    );
    const names = await earlierNamesWithLists(tx, locked, [...lists.keys()]);
    const retiredChanges = names.map(({ earlierId, documentId, acl, ...name }) => {
      return { ...name, documentId: earlierId, before: acl, after: lists.get(documentId) ?? acl };
    });
    await this.versionLists.detach(tx, locked, [...lists.keys()], actor);
    await this.store(tx, locked, changes, actor);
    await this.applyToEarlierNames(tx, locked, retiredChanges, actor);
  }

  /** Detects renames that are not recorded yet. Call it before reading earlier names. */
  async applyPendingRenames(tx: Transaction, locked: ScopeKey, actor: string): Promise<void> {
    await this.restrictEarlierNames(tx, locked, await traceRenames(tx, locked), actor);
  }

  /** Closes the earlier names of each renamed document to anyone who may not read it now. */
  async restrictEarlierNames(tx: Transaction, locked: ScopeKey, renames: Rename[], actor: string) {
    // Copies that were served side by side are skipped: each was given its own list on purpose.
    const laterIds = renames.flatMap(({ laterId, overlapped }) => (overlapped ? [] : laterId));
    const names = await earlierNamesWithLists(tx, locked, laterIds);
    const retiredChanges = names.map(({ earlierId, acl, ...name }) => {
      return { ...name, documentId: earlierId, before: null, after: acl };
    });
    await this.applyToEarlierNames(tx, locked, retiredChanges, actor);
  }

  /** A reused name has the list of its new document, so its old versions get version lists. */
  private async applyToEarlierNames(
    tx: Transaction,
    locked: ScopeKey,
    names: (ReusedName & { reused: boolean })[],
    actor: string,
  ) {
    await this.applyToRetired(
      tx,
      locked,
      names.filter(({ reused }) => !reused),
      actor,
    );
    await this.versionLists.followRenamed(
      tx,
      locked,
      names.filter(({ reused }) => reused),
      actor,
    );
  }

  async applyToRetired(
    tx: Transaction,
    locked: ScopeKey,
    retiredChanges: RetiredListChange[],
    actor: string,
  ) {
    const stored = await readLists(tx, locked, retiredChanges);
    const changed = new Map<string, readonly string[]>();
    for (const { documentId, before, after } of retiredChanges) {
      const current = changed.get(documentId) ?? stored.get(documentId) ?? [];
      const acl = listForRetiredText(current, before, after);
      if (!sameGroups(current, acl)) changed.set(documentId, acl);
    }
    const changes = [...changed].map(([documentId, acl]) => ({ documentId, acl }));
    await this.store(tx, locked, changes, actor);
  }

  private async store(tx: Transaction, locked: ScopeKey, changes: AccessChange[], actor: string) {
    const { projectId, scope } = locked;
    for (const { acl, documentIds } of groupByList(changes)) {
      const statement =
        acl.length === 0
          ? sql`
            DELETE FROM access_lists
            WHERE ${inScope(locked)} AND document_id = ANY(${documentIds})`
          : sql`
            INSERT INTO access_lists AS a (project_id, scope, document_id, groups)
            SELECT ${projectId}, ${scope}, unnest(${documentIds}::text[]), ${acl}::text[]
            ON CONFLICT (project_id, scope, document_id) DO UPDATE
            SET groups = excluded.groups, pending_groups = NULL, pending_version = NULL
            WHERE a.groups <> excluded.groups OR a.pending_groups IS NOT NULL`;
      await this.write(tx, locked, statement, { actor, action: 'document.access_changed', acl });
    }
  }

  /**
   * Records lists that come with versions which are not live yet. A reader who loses access loses
   * it at once. A reader who gains access waits for `applyProposed`, so as not to see the text that
   * is being replaced.
   */
  async propose(tx: Transaction, locked: ScopeKey, changes: AccessChange[], actor: string) {
    for (const { acl, documentIds, documentVersions } of groupByList(changes)) {
      const versions = Object.fromEntries(documentIds.map((id, at) => [id, documentVersions[at]]));
      const waiting = sql`
        UPDATE access_lists SET pending_groups = ${acl},
          pending_version = ${JSON.stringify(versions)}::jsonb ->> document_id
        WHERE ${inScope(locked)} AND document_id = ANY(${documentIds})
          AND (${acl.length === 0} OR NOT groups @> ${acl})`;
      const action = 'document.access_proposed';
      const widened = new Set(await this.write(tx, locked, waiting, { actor, action, acl }));
      const narrowed = documentIds.filter((documentId) => !widened.has(documentId));
      const lists = narrowed.map((documentId) => ({ documentId, acl }));
      await this.apply(tx, locked, lists, actor);
    }
  }

  /** Applies the proposed lists of the document versions that are live by now. */
  async applyProposed(tx: Transaction, locked: ScopeKey, actor: string): Promise<void> {
    const due = await tx.rows<AccessChange>(sql`
      SELECT document_id, pending_groups AS acl FROM access_lists a
      WHERE ${inScope(locked)}
        AND pending_version IS NOT NULL AND pending_version = (
          SELECT m.document_version FROM corpus_members m
          JOIN corpus_scopes s USING (project_id, scope)
          JOIN corpus_versions v ON v.version = s.live_version
          WHERE (m.project_id, m.scope, m.document_id) = (a.project_id, a.scope, a.document_id)
            AND ${memberAt(sql`v.number`)})`);
    await this.apply(tx, locked, due, actor);
  }

  /** Runs and records `statement`, and resolves to the documents that it changed. */
  private async write(
    tx: Transaction,
    locked: ScopeKey,
    statement: Sql,
    { acl, ...entry }: { actor: string; action: string; acl: string[] },
  ): Promise<string[]> {
    const changed = await tx.rows<{ documentId: string }>(sql`${statement} RETURNING document_id`);
    const documentIds = changed.map(({ documentId }) => documentId);
    if (documentIds.length === 0) return [];
    await retagRestrictions(tx, locked);
    await this.inclusions.recordRestricted(tx, locked, entry.actor);
    const { projectId, scope: resource } = locked;
    await this.audit.record(tx, { ...entry, projectId, resource, details: { acl, documentIds } });
    // A proposal to open a document shuts nobody out, and is recorded when it is applied.
    if (acl.length > 0 || entry.action === 'document.access_changed') {
      const details = await describeListChange(tx, locked, acl, documentIds);
      const change = { kind: 'access-list', projectId, resource, details, actor: entry.actor };
      await this.revocations.record(tx, change);
    }
    return documentIds;
  }
}

/** The earlier names of documents, each with the document's current list. */
async function earlierNamesWithLists(tx: Transaction, key: ScopeKey, documentIds: string[]) {
  if (documentIds.length === 0) return [];
  const names = await earlierNames(tx, key, documentIds);
  const lists = await readLists(tx, key, names);
  return names.map((name) => ({ ...name, acl: lists.get(name.documentId) ?? [] }));
}

async function readLists(tx: Transaction, key: ScopeKey, documents: { documentId: string }[]) {
  const ids = documents.map(({ documentId }) => documentId);
  const restrictions = ids.length > 0 ? await readRestrictions(tx, key, ids) : [];
  return new Map(restrictions.map(({ documentId, groups }) => [documentId, groups ?? []]));
}

/** Groups changes by list, so that a whole folder takes one statement and one audit entry. */
function groupByList(changes: AccessChange[]): Iterable<GroupedChange> {
  const lists = new Map<string, GroupedChange>();
  for (const change of changes) {
    if (!change.acl) continue;
    const acl = [...new Set(change.acl)].sort();
    const key = JSON.stringify(acl);
    const list = lists.get(key) ?? { acl, documentIds: [], documentVersions: [] };
    list.documentIds.push(change.documentId);
    list.documentVersions.push(change.documentVersion);
    lists.set(key, list);
  }
  return lists.values();
}
