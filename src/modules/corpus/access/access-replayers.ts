import type { Transaction } from '../../../common/database/index.js';
import { type RevocationHandler, type Revocation, RevocationReplayer } from '../../audit/index.js';
import { ensureProject } from '../../auth/index.js';
import type { ScopeKey } from '../documents/document-identity.js';
import { type FolderGlobs, saveGlobs } from '../folders/folder-rows.js';
import { ensureScopeLocked } from '../versions/scope-lock.js';
import { AccessLists } from './access-lists.js';
import { type DefaultChange, DefaultLists } from './default-lists.js';
import type { ListChange } from './list-changes.js';
import { type VersionListChange, VersionLists } from './version-lists.js';
import { lockWithdrawals } from './withdrawal-lock.js';

/**
 * Replays access list changes on a restored backup. Lost access is removed again. Gained access
 * applies only to the version that it was granted for, since the backup's older text may reveal
 * more.
 */
@RevocationReplayer()
export class AccessListReplayer implements RevocationHandler<ListChange> {
  readonly kind = 'access-list';

  constructor(private readonly lists: AccessLists) {}

  async replay(tx: Transaction, revocation: Revocation<ListChange>): Promise<void> {
    const { acl, documents } = revocation.details;
    const locked = await lockOrCreateScope(tx, revocation);
    const changes = documents.map(({ documentId, documentVersion }) => ({
      documentId,
      documentVersion: documentVersion ?? '',
      acl,
    }));
    await this.lists.propose(tx, locked, changes, revocation.actor);
    await this.lists.applyProposed(tx, locked, revocation.actor);
  }
}

/** Replays changes of the default lists, which new documents take. */
@RevocationReplayer()
export class DefaultListReplayer implements RevocationHandler<DefaultChange> {
  readonly kind = 'default-list';

  constructor(private readonly defaults: DefaultLists) {}

  async replay(tx: Transaction, revocation: Revocation<DefaultChange>): Promise<void> {
    const locked = await lockOrCreateScope(tx, revocation);
    await this.defaults.store(tx, locked, revocation.details, revocation.actor);
  }
}

/** Replays changes of the lists of single document versions. */
@RevocationReplayer()
export class VersionListReplayer implements RevocationHandler<VersionListChange> {
  readonly kind = 'version-list';

  constructor(private readonly lists: VersionLists) {}

  async replay(tx: Transaction, revocation: Revocation<VersionListChange>): Promise<void> {
    const locked = await lockOrCreateScope(tx, revocation);
    await this.lists.store(tx, locked, revocation.details.versions, revocation.actor);
  }
}

type GlobsChange = FolderGlobs & { folder: string };

/** Replays changes of the patterns that choose a folder's files. */
@RevocationReplayer()
export class FolderGlobsReplayer implements RevocationHandler<GlobsChange> {
  readonly kind = 'folder-globs';

  async replay(tx: Transaction, revocation: Revocation<GlobsChange>): Promise<void> {
    const { details } = revocation;
    await saveGlobs(tx, await lockOrCreateScope(tx, revocation), details.folder, details);
  }
}

/**
 * Creates a scope that is newer than the backup, or the next ingest would create it with no lists.
 */
async function lockOrCreateScope(tx: Transaction, revocation: Revocation): Promise<ScopeKey> {
  const key = { projectId: String(revocation.projectId), scope: revocation.resource };
  await ensureProject(tx, key.projectId);
  await lockWithdrawals(tx, key.projectId, 'exclusive');
  await ensureScopeLocked(tx, key);
  return key;
}
