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

/** What an ingest says of its folder. What it leaves out stays as it was. */
export interface FolderSettings extends Partial<Pick<Folder, 'acl' | 'baseUrl'>> {
  name: string;
  include?: string[] | null;
  exclude?: string[] | null;
  formerNames?: string[] | null;
}

/** What the vault keeps of a new default: a folder's, or with null the scope's. */
export interface DefaultChange {
  folder: string | null;
  acl: string[];
}

/** The lists that new documents take. Each `tx` holds the scope's lock. */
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
    if (!passes(caller, before)) throw defaultClosed();
    await this.store(tx, key, { folder: null, acl }, caller.subject);
  }

  /**
   * Resolves to the list of the folder's new documents. A folder remembers its own, so that opening
   * another folder of the scope does not open this one.
   */
  async forFolder(tx: Transaction, caller: Principal, key: LockedScope, settings: FolderSettings) {
    const { name, acl } = settings;
    const formerNames = settings.formerNames ?? [];
    const folders = await readFolders(tx, key);
    const [known] = [name, ...formerNames].flatMap(
      (wanted) => folders.find((folder) => folder.name === wanted) ?? [],
    );
    const ofScope = await defaultListOf(tx, key);
    const before = known?.acl ?? (ofScope.length > 0 ? ofScope : null);
    if (acl && known?.acl && !sameGroups(acl, known.acl) && !passes(caller, known.acl)) {
      throw defaultClosed();
    }
    const baseUrl = settings.baseUrl ?? known?.baseUrl ?? null;
    await saveFolder(tx, key, { name, acl: before, baseUrl }, formerNames);
    await this.keepGlobs(tx, key, settings, known, caller.subject);
    if (!acl) return before ?? [];

    if (!known?.acl || !sameGroups(known.acl, acl)) {
      await this.store(tx, key, { folder: name, acl }, caller.subject);
    }
    // The scope's default also guards what comes from elsewhere, which this folder may not open.
    const leads = narrows(ofScope, acl) || (await isSoleSource(tx, key, name, key.newestNumber));
    if (leads && !isSourceFolder(name) && passes(caller, ofScope))
      await this.set(tx, caller, key, acl);
    // Old reports and versions show what the folder once held, and a restoration brings it back.
    const retired = await retiredFrom(tx, key, name);
    const hidden = await this.access.hiddenAmong(tx, caller, key.scope, retired);
    const oldTexts = retired
      .filter((documentId) => !hidden.closes(documentId))
      .map((documentId) => ({ documentId, before: null, after: acl }));
    await this.lists.applyToOldTexts(tx, key, oldTexts, caller.subject);
    return acl;
  }

  /** It asks for no clearance, since it also repeats a change on a restored backup. */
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

  /** The vault gets them too, or the first ingest after a restore would publish what they leave out. */
  private async keepGlobs(
    tx: Transaction,
    key: ScopeKey,
    settings: FolderSettings,
    known: Folder | undefined,
    actor: string,
  ) {
    const before = { include: known?.include ?? [], exclude: known?.exclude ?? [] };
    const { name: folder, include, exclude } = settings;
    const globs = { include: include ?? before.include, exclude: exclude ?? before.exclude };
    const hasMoved = known?.name !== folder && globs.include.length + globs.exclude.length > 0;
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

function passes(caller: Principal, acl: string[]): boolean {
  const groups = clearanceOf(caller);
  return groups === null || acl.length === 0 || acl.some((group) => groups.includes(group));
}

function defaultClosed(): Problem {
  return Problem.forbidden(
    'New documents here get an access list. To change it, use the key of an admin, or of a curator in one of its groups.',
  );
}
