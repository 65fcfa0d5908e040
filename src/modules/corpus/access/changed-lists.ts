import type { Transaction } from '../../../common/database/index.js';
import { type RevocationHandler, type Revocation, RevocationReplayer } from '../../audit/index.js';
import { ensureProject } from '../../auth/index.js';
import type { ScopeKey } from '../documents/document-identity.js';
import { type FolderGlobs, saveGlobs } from '../folders/folder-rows.js';
import { openScope } from '../versions/scope-lock.js';
import { AccessLists } from './access-lists.js';
import { type DefaultChange, DefaultLists } from './default-lists.js';
import type { ListChange } from './list-changes.js';
import { type VersionListChange, VersionLists } from './version-lists.js';
import { lockWithdrawals } from './withdrawal-lock.js';

/**
 * Gives a restored backup the access lists that it missed. Whom a list left out is out again. Whom
 * it let in is let in only to the version that it was meant for: the backup's text may say more.
 */
@RevocationReplayer()
export class ChangedLists implements RevocationHandler<ListChange> {
  readonly kind = 'access-list';

  constructor(private readonly lists: AccessLists) {}

  async replay(tx: Transaction, revocation: Revocation<ListChange>): Promise<void> {
    const { acl, documents } = revocation.details;
    const locked = await reopenScope(tx, revocation);
    const changes = documents.map(({ documentId, documentVersion }) => ({
      documentId,
      documentVersion: documentVersion ?? '',
      acl,
    }));
    await this.lists.propose(tx, locked, changes, revocation.actor);
    await this.lists.settle(tx, locked, revocation.actor);
  }
}

/** Likewise for the lists that new documents take. */
@RevocationReplayer()
export class ChangedDefaults implements RevocationHandler<DefaultChange> {
  readonly kind = 'default-list';

  constructor(private readonly defaults: DefaultLists) {}

  async replay(tx: Transaction, revocation: Revocation<DefaultChange>): Promise<void> {
    const locked = await reopenScope(tx, revocation);
    await this.defaults.store(tx, locked, revocation.details, revocation.actor);
  }
}

/** Likewise for the lists of text under a name that is in use again. */
@RevocationReplayer()
export class ChangedVersionLists implements RevocationHandler<VersionListChange> {
  readonly kind = 'version-list';

  constructor(private readonly lists: VersionLists) {}

  async replay(tx: Transaction, revocation: Revocation<VersionListChange>): Promise<void> {
    const locked = await reopenScope(tx, revocation);
    await this.lists.store(tx, locked, revocation.details.versions, revocation.actor);
  }
}

type GlobsChange = FolderGlobs & { folder: string };

/** Likewise for the patterns that keep a folder's files out. */
@RevocationReplayer()
export class ChangedGlobs implements RevocationHandler<GlobsChange> {
  readonly kind = 'folder-globs';

  async replay(tx: Transaction, revocation: Revocation<GlobsChange>): Promise<void> {
    const { details } = revocation;
    await saveGlobs(tx, await reopenScope(tx, revocation), details.folder, details);
  }
}

/** A scope that is newer than the backup gets its lists too, or the next ingest would open it. */
async function reopenScope(tx: Transaction, revocation: Revocation): Promise<ScopeKey> {
  const key = { projectId: String(revocation.projectId), scope: revocation.resource };
  await ensureProject(tx, key.projectId);
  await lockWithdrawals(tx, key.projectId, 'exclusive');
  await openScope(tx, key);
  return key;
}
