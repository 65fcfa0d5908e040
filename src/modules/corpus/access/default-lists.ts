import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { type Queryable, type Transaction, sql } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { AuditLog, RevocationLog } from '../../audit/index.js';
import type { Principal } from '../../auth/index.js';
import { inScope } from '../conditions.js';
import type { ScopeKey } from '../documents/document-identity.js';
import {
  type Folder,
  isSoleSource,
  readFolders,
  retiredFrom,
  saveFolder,
  saveGlobs,
} from '../folders/folder-rows.js';
import { isSourceFolder } from '../names.js';
import type { LockedScope } from '../versions/scope-lock.js';
import { AccessLists } from './access-lists.js';
import { clearanceOf } from './clearance.js';
import { DocumentAccess } from './document-access.js';
import { narrows, sameGroups } from './list-rules.js';

/** The folder settings that an ingest sends. A setting that is left out keeps its value. */
export interface FolderSettings extends Partial<Pick<Folder, 'acl' | 'baseUrl'>> {
  name: string;
  include?: string[] | null;
  exclude?: string[] | null;
  formerNames?: string[] | null;
}

/** The vault's record of a new default list: a folder's, or the scope's if `folder` is null. */
export interface DefaultChange {
  folder: string | null;
  acl: string[];
}

/** Manages the access lists that new documents take. Each `tx` holds the scope's lock. */
@Injectable()
export class DefaultLists {
  constructor(
    private readonly access: DocumentAccess,
    private readonly lists: AccessLists,
    private readonly audit: AuditLog,
    private readonly revocations: RevocationLog,
  ) {}

  async set(tx: Transaction, caller: Principal, key: ScopeKey, acl: string[]): Promise<void> {
    const before = await defaultListOf(tx, key);
    if (sameGroups(before, acl)) return;
    if (!isAdmitted(caller, before)) throw defaultListForbidden();
    await this.store(tx, key, { folder: null, acl }, caller.subject);
  }

  /**
   * Saves a folder's settings, and resolves to the list of its new documents. Each folder has its
   * own default, so that opening another folder of the scope does not open this one.
   */
  async applyFolderSettings(
    tx: Transaction,
    caller: Principal,
    key: LockedScope,
    settings: FolderSettings,
  ) {
    const { name, acl } = settings;
    const formerNames = settings.formerNames ?? [];
    const folders = await readFolders(tx, key);
    const [stored] = [name, ...formerNames].flatMap(
      (candidate) => folders.find((folder) => folder.name === candidate) ?? [],
    );
    const scopeDefault = await defaultListOf(tx, key);
    const before = stored?.acl ?? (scopeDefault.length > 0 ? scopeDefault : null);
    if (acl && stored?.acl && !sameGroups(acl, stored.acl) && !isAdmitted(caller, stored.acl)) {
      throw defaultListForbidden();
    }
    const baseUrl = settings.baseUrl ?? stored?.baseUrl ?? null;
    await saveFolder(tx, key, { name, acl: before, baseUrl }, formerNames);
    await this.updateGlobs(tx, key, settings, stored, caller.subject);
    if (!acl) return before ?? [];

    if (!stored?.acl || !sameGroups(stored.acl, acl)) {
      await this.store(tx, key, { folder: name, acl }, caller.subject);
    }
    // The scope's default also protects documents from elsewhere, which this folder must not open.
    const mayLeadScope =
      narrows(scopeDefault, acl) || (await isSoleSource(tx, key, name, key.newestNumber));
    if (mayLeadScope && !isSourceFolder(name) && isAdmitted(caller, scopeDefault))
      await this.set(tx, caller, key, acl);
    // Retired documents get the list too: old reports show them, and a restoration brings them
    // back.
    const retired = await retiredFrom(tx, key, name);
    const hidden = await this.access.hiddenAmong(tx, caller, key.scope, retired);
    const retiredChanges = retired
      .filter((documentId) => !hidden.closes(documentId))
      .map((documentId) => ({ documentId, before: null, after: acl }));
    await this.lists.applyToRetired(tx, key, retiredChanges, caller.subject);
    return acl;
  }

  /**
   * Writes a default list. It checks no permission, since a restored backup replays changes through
   * it.
   */
  async store(tx: Transaction, key: ScopeKey, details: DefaultChange, actor: string) {
    const { projectId, scope } = key;
    const { folder, acl } = details;
    await tx.run(
      folder === null
        ? sql`UPDATE corpus_scopes SET default_groups = ${acl} WHERE ${inScope(key)}`
        : sql`
          INSERT INTO corpus_folders (project_id, scope, folder, groups)
          VALUES (${projectId}, ${scope}, ${folder}, ${acl})
          ON CONFLICT (project_id, scope, folder) DO UPDATE SET groups = excluded.groups`,
    );
    const change = { projectId, resource: scope, details, actor };
    await this.audit.record(tx, {
      ...change,
      action: 'corpus.default_access_changed',
      details: { ...details },
    });
    await this.revocations.record(tx, { ...change, kind: 'default-list' });
  }

  /**
   * Saves the globs in the vault too, or the first ingest after a restore would publish excluded
   * files.
   */
  private async updateGlobs(
    tx: Transaction,
    key: ScopeKey,
    settings: FolderSettings,
    stored: Folder | undefined,
    actor: string,
  ) {
    const before = { include: stored?.include ?? [], exclude: stored?.exclude ?? [] };
    const { name: folder, include, exclude } = settings;
    const globs = { include: include ?? before.include, exclude: exclude ?? before.exclude };
    const hasMoved = stored?.name !== folder && globs.include.length + globs.exclude.length > 0;
    if (!hasMoved && isDeepStrictEqual(globs, before)) return;
    await saveGlobs(tx, key, folder, globs);
    const { projectId, scope: resource } = key;
    const details = { folder, ...globs };
    await this.revocations.record(tx, {
      kind: 'folder-globs',
      projectId,
      resource,
      details,
      actor,
    });
  }
}

export async function defaultListOf(db: Queryable, key: ScopeKey): Promise<string[]> {
  const scope = await db.maybe<{ defaultGroups: string[] }>(
    sql`SELECT default_groups FROM corpus_scopes WHERE ${inScope(key)}`,
  );
  return scope?.defaultGroups ?? [];
}

function isAdmitted(caller: Principal, acl: string[]): boolean {
  const groups = clearanceOf(caller);
  return groups === null || acl.length === 0 || acl.some((group) => groups.includes(group));
}

function defaultListForbidden(): Problem {
  return Problem.forbidden(
    'New documents here get an access list. To change it, use the key of an admin, or of a curator in one of its groups.',
  );
}
