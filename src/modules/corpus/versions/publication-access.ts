import { Injectable } from '@nestjs/common';
import { type Transaction, sql } from '../../../common/database/index.js';
import type { Principal } from '../../auth/index.js';
import { AccessLists } from '../access/access-lists.js';
import { DefaultLists, defaultListOf } from '../access/default-lists.js';
import { listsForNewDocuments } from '../access/new-document-lists.js';
import { inScope, memberAt } from '../conditions.js';
import { assignFolder } from '../folders/folder-rows.js';
import { traceRenames } from '../renames/trace-renames.js';
import type { Publication } from './corpus-publisher.js';
import type { LockedScope } from './scope-lock.js';

/** Works out where the documents of a publication came from, and so who may read them. */
@Injectable()
export class PublicationAccess {
  constructor(
    private readonly lists: AccessLists,
    private readonly defaults: DefaultLists,
  ) {}

  /**
   * Assigns folders and lists. Call it once the version is written, with `locked` as the scope was
   * before.
   */
  async assign(
    tx: Transaction,
    caller: Principal,
    locked: LockedScope,
    publication: Publication,
    { live }: { live: boolean },
  ): Promise<void> {
    const { put, retire, folder, defaultAcl } = publication;
    const { subject: actor } = caller;
    if (defaultAcl) await this.defaults.set(tx, caller, locked, defaultAcl);
    const newDocumentAcl = folder
      ? await this.defaults.applyFolderSettings(tx, caller, locked, folder)
      : await defaultListOf(tx, locked);
    const putIds = put.map(({ documentId }) => documentId);
    const added = await absentBefore(tx, locked, putIds);
    // A document that is replaced by a single upload stays in its folder.
    await assignFolder(tx, locked, folder ? putIds : added, folder?.name ?? null);

    const stated = put.flatMap(({ documentId: laterId, renamedFrom: earlierId }) =>
      earlierId ? [{ earlierId, laterId, unedited: false }] : [],
    );
    const renames = await traceRenames(tx, locked, stated);
    const unlisted = new Set(put.flatMap(({ documentId, acl }) => (acl ? [] : [documentId])));
    const deleted = new Set(folder?.deleted);
    const inherited = await listsForNewDocuments(tx, locked, {
      number: locked.newestNumber + 1,
      unlisted,
      added: added.filter((documentId) => unlisted.has(documentId)),
      renames,
      defaultAcl: newDocumentAcl,
      folder: folder
        ? { name: folder.name, missing: retire.filter((documentId) => !deleted.has(documentId)) }
        : undefined,
    });
    await this.lists.apply(tx, locked, inherited, actor);
    await this.lists[live ? 'apply' : 'propose'](tx, locked, put, actor);
    await this.lists.restrictEarlierNames(tx, locked, renames, actor);
  }
}

async function absentBefore(tx: Transaction, locked: LockedScope, documentIds: string[]) {
  const rows = await tx.rows<{ documentId: string }>(sql`
    SELECT unnest(${documentIds}::text[]) COLLATE "C" AS document_id
    EXCEPT
    SELECT document_id FROM corpus_members m
    WHERE ${inScope(locked)} AND document_id = ANY(${documentIds}) AND ${memberAt(locked.newestNumber)}
    ORDER BY document_id`);
  return rows.map(({ documentId }) => documentId);
}
