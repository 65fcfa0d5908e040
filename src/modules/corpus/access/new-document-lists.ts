import { type Transaction, sql } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { memberAt } from '../conditions.js';
import type { ScopeKey } from '../documents/document-identity.js';
import { isSourceFolder } from '../names.js';
import { listsConflict, renameUnclear } from '../problems.js';
import { matchMembers, readMembers, sameDocument } from '../renames/stored-sketches.js';
import type { Rename } from '../renames/trace-renames.js';
import type { AccessChange } from './access-lists.js';
import { commonList, narrows } from './list-rules.js';
import { readRestrictions } from './restrictions.js';

export interface IncomingDocuments {
  /** The number of the corpus version that has just been written. */
  number: number;
  /**
   * The documents that the version puts with no access list. `added` holds the new ones among them.
   */
  unlisted: Set<string>;
  added: string[];
  renames: Rename[];
  defaultAcl: readonly string[];
  /**
   * For an ingest: its folder, and the documents that it retires without marking them as deleted.
   */
  folder?: { name: string; missing: string[] };
}

/**
 * Works out the lists of documents that are published with none. Text that was restricted under
 * another name stays restricted, and any other new document takes the default. It throws if a new
 * document may or may not be a rename.
 */
export async function listsForNewDocuments(
  tx: Transaction,
  key: ScopeKey,
  incoming: IncomingDocuments,
) {
  const { added, unlisted, defaultAcl, folder } = incoming;
  const renames = incoming.renames.filter(({ laterId }) => unlisted.has(laterId));
  const renamed = new Set(renames.map(({ laterId }) => laterId));
  const fresh = added.filter((documentId) => !renamed.has(documentId));
  const links = [...renames, ...(await copiesAmong(tx, key, fresh, incoming))];
  const ids = [...added, ...links.flatMap((link) => [link.earlierId, link.laterId])];
  if (ids.length === 0) return [];
  const restrictions = await readRestrictions(tx, key, [...ids, ...(folder?.missing ?? [])]);
  const lists = new Map(
    restrictions.map((restriction) => [restriction.documentId, restriction.groups ?? []]),
  );
  const listOf = (documentId: string) => lists.get(documentId) ?? [];

  const assigned = new Map<string, readonly string[]>();
  for (const { earlierId, laterId } of links) {
    if (listOf(earlierId).length === 0) continue;
    const acl = commonList([assigned.get(laterId) ?? listOf(laterId), listOf(earlierId)]);
    if (!acl) throw listsConflict(laterId);
    assigned.set(laterId, acl);
  }
  for (const documentId of added) {
    const former = listOf(documentId);
    if (former.length === 0) {
      if (!assigned.has(documentId)) assigned.set(documentId, defaultAcl);
    } else if (folder) {
      // An id keeps the list of its retired document, which may admit more readers than this
      // folder's.
      const acl = commonList([assigned.get(documentId) ?? former, defaultAcl]);
      if (acl) assigned.set(documentId, acl);
      else if (isSourceFolder(folder.name) && !commonList([former, defaultAcl]))
        throw listChangedDuringSync();
    }
  }

  const found = new Set(incoming.renames.map(({ earlierId }) => earlierId));
  for (const missingId of folder?.missing ?? []) {
    if (found.has(missingId) || listOf(missingId).length === 0) continue;
    const wider = fresh.find((id) => !narrows(listOf(missingId), assigned.get(id) ?? listOf(id)));
    if (wider !== undefined) throw renameUnclear(missingId, wider);
  }
  return [...assigned]
    .filter(([, acl]) => acl.length > 0)
    .map(([documentId, acl]): AccessChange => ({ documentId, acl }));
}

/**
 * A sync plans around such files, so a list must have changed since. The conflict makes it plan
 * again.
 */
function listChangedDuringSync(): Problem {
  return Problem.conflict('CORPUS_VERSION_CONFLICT', 'An access list changed during the sync.');
}

/**
 * New files that are copies of restricted ones in their folder. That is also how a rename looks to
 * a curator who may not see the old file, and so does not retire it.
 */
async function copiesAmong(
  tx: Transaction,
  key: ScopeKey,
  fresh: string[],
  incoming: IncomingDocuments,
) {
  const { number, folder, defaultAcl } = incoming;
  if (!folder || fresh.length === 0) return [];
  const sources = await readMembers(
    tx,
    key,
    sql`${memberAt(number)} AND m.from_number < ${number}
      AND (SELECT folder FROM document_folders f WHERE ${sameDocument(sql`f`)}) = ${folder.name}
      AND (SELECT ${defaultAcl.length === 0} OR NOT groups @> ${defaultAcl}::text[]
        FROM access_lists a WHERE ${sameDocument(sql`a`)})`,
  );
  if (sources.length === 0) return [];
  const targets = await readMembers(
    tx,
    key,
    sql`${memberAt(number)} AND m.document_id = ANY(${fresh})`,
  );
  const matches = await matchMembers(tx, key, number, { sources, targets });
  return matches.map(({ source, target }) => ({
    earlierId: source.documentId,
    laterId: target.documentId,
  }));
}
