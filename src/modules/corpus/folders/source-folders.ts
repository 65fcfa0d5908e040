import { Injectable } from '@nestjs/common';
import { type Queryable, type Sql, type Transaction, sql } from '../../../common/database/index.js';
import type { Principal } from '../../auth/index.js';
import { AccessLists } from '../access/access-lists.js';
import { clearanceOf } from '../access/clearance.js';
import { DefaultLists } from '../access/default-lists.js';
import { DocumentAccess } from '../access/document-access.js';
import { listForRetiredText } from '../access/list-rules.js';
import { readRestrictions } from '../access/restrictions.js';
import { lockWithdrawals } from '../access/withdrawal-lock.js';
import { inScope } from '../conditions.js';
import type { ScopeKey } from '../documents/document-identity.js';
import { type LockedScope, lockScope, ensureScopeLocked } from '../versions/scope-lock.js';
import { readFolders } from './folder-rows.js';

/** The list of a folder's new documents. The three arguments name the folder. */
export function listOfFolder(projectId: Sql, scope: Sql, name: Sql): Sql {
  return sql`coalesce((
    SELECT groups FROM corpus_folders f
    WHERE (f.project_id, f.scope, f.folder) = (${projectId}, ${scope}, ${name})), '{}')`;
}

/** Changes a source's folder between publications. The corpus treats each source as one folder. */
@Injectable()
export class SourceFolders {
  constructor(
    private readonly access: DocumentAccess,
    private readonly lists: AccessLists,
    private readonly defaults: DefaultLists,
  ) {}

  /** Takes the locks that the writing methods need, and makes the scope if it is new. */
  async lock(tx: Transaction, key: ScopeKey): Promise<LockedScope> {
    await lockWithdrawals(tx, key.projectId, 'exclusive');
    await ensureScopeLocked(tx, key);
    return (await lockScope(tx, key)) as LockedScope;
  }

  /** Whether the caller may read every past, present and future document of the folder. */
  async isOpenTo(db: Queryable, caller: Principal, scope: string, name: string): Promise<boolean> {
    const groups = clearanceOf(caller);
    if (groups === null) return true;
    const key = { projectId: caller.projectId, scope };
    const acl = await listOf(db, key, name);
    if (acl.length > 0 && !acl.some((group) => groups.includes(group))) return false;
    const hidden = await this.access.hiddenAmong(db, caller, scope);
    const documents = await db.rows<{ documentId: string }>(
      sql`SELECT document_id FROM document_folders WHERE ${inScope(key)} AND folder = ${name}`,
    );
    return !documents.some(({ documentId }) => hidden.closes(documentId));
  }

  /**
   * Sets the folder's list, with immediate effect. A document with a list of its own never gains a
   * reader by that. With no `acl`, a new folder takes the scope's default.
   */
  async setList(
    tx: Transaction,
    caller: Principal,
    locked: LockedScope,
    { name, acl }: { name: string; acl?: string[] | null },
  ): Promise<void> {
    const before = await listOf(tx, locked, name);
    await this.lists.applyPendingRenames(tx, locked, caller.subject);
    await this.defaults.applyFolderSettings(tx, caller, locked, { name, acl });
    const documentIds = await this.members(tx, locked, name);
    if (!acl || documentIds.length === 0) return;
    const restrictions = await readRestrictions(tx, locked, documentIds);
    const own = new Map(restrictions.map(({ documentId, groups }) => [documentId, groups]));
    const changes = documentIds.map((documentId) => {
      return { documentId, acl: listForRetiredText(own.get(documentId) ?? [], before, acl) };
    });
    await this.lists.apply(tx, locked, changes, caller.subject);
  }

  /** The folder's documents in the scope's newest version. */
  async members(db: Queryable, key: ScopeKey, name: string): Promise<string[]> {
    const rows = await db.rows<{ documentId: string }>(sql`
      SELECT document_id FROM document_folders WHERE ${inScope(key)} AND folder = ${name}
      INTERSECT SELECT document_id FROM corpus_members WHERE ${inScope(key)} AND until_number IS NULL`);
    return rows.map(({ documentId }) => documentId);
  }

  /** Removes the folder. Its documents keep their lists, and count as uploaded singly. */
  async remove(tx: Transaction, key: ScopeKey, name: string): Promise<void> {
    await tx.run(sql`
      WITH released AS (DELETE FROM document_folders WHERE ${inScope(key)} AND folder = ${name})
      DELETE FROM corpus_folders WHERE ${inScope(key)} AND folder = ${name}`);
  }
}

async function listOf(db: Queryable, key: ScopeKey, name: string): Promise<string[]> {
  return (await readFolders(db, key)).find((folder) => folder.name === name)?.acl ?? [];
}
