import { type Transaction, sql } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { memberAt } from '../conditions.js';
import type { ScopeKey } from '../documents/document-identity.js';
import { isSourceFolder } from '../names.js';
import { listsConflict, renameUnclear } from '../refusals.js';
import { matchMembers, readMembers, sameDocument } from '../renames/stored-sketches.js';
import type { Rename } from '../renames/trace-renames.js';
import type { AccessChange } from './access-lists.js';
import { commonList, narrows } from './list-rules.js';
import { readRestrictions } from './restrictions.js';

export interface Arrivals {
  /** The corpus version that has just been written. */
  number: number;
  /** The documents that it puts without naming a list, and those of them that are new. */
  unlisted: Set<string>;
  added: string[];
  renames: Rename[];
  defaultAcl: readonly string[];
  /** For an ingest: its folder, and what it retires without saying that it was deleted. */
  folder?: { name: string; missing: string[] };
}

/**
 * The lists of documents that come with none. Text that was restricted under another name stays
 * so, and any other new document takes the default. It refuses when it cannot tell which is which.
 */
export async function listsForArrivals(tx: Transaction, key: ScopeKey, arrivals: Arrivals) {
  const { added, unlisted, defaultAcl, folder } = arrivals;
  const renames = arrivals.renames.filter(({ laterId }) => unlisted.has(laterId));
  const renamed = new Set(renames.map(({ laterId }) => laterId));
  const fresh = added.filter((documentId) => !renamed.has(documentId));
  const links = [...renames, ...(await copiesAmong(tx, key, fresh, arrivals))];
  const ids = [...added, ...links.flatMap((it) => [it.earlierId, it.laterId])];
  if (ids.length === 0) return [];
  const restrictions = await readRestrictions(tx, key, [...ids, ...(folder?.missing ?? [])]);
  const lists = new Map(restrictions.map((it) => [it.documentId, it.groups ?? []]));
  const listOf = (documentId: string) => lists.get(documentId) ?? [];

  const given = new Map<string, readonly string[]>();
  for (const { earlierId, laterId } of links) {
    if (listOf(earlierId).length === 0) continue;
    const acl = commonList([given.get(laterId) ?? listOf(laterId), listOf(earlierId)]);
    if (!acl) throw listsConflict(laterId);
    given.set(laterId, acl);
  }
  for (const documentId of added) {
    const former = listOf(documentId);
    if (former.length === 0) {
      if (!given.has(documentId)) given.set(documentId, defaultAcl);
    } else if (folder) {
      // An id keeps the list of its retired document, which may let in more than this folder does.
      const acl = commonList([given.get(documentId) ?? former, defaultAcl]);
      if (acl) given.set(documentId, acl);
      else if (isSourceFolder(folder.name) && !commonList([former, defaultAcl])) throw listMoved();
    }
  }

  const found = new Set(arrivals.renames.map(({ earlierId }) => earlierId));
  for (const lost of folder?.missing ?? []) {
    if (found.has(lost) || listOf(lost).length === 0) continue;
    const wider = fresh.find((id) => !narrows(listOf(lost), given.get(id) ?? listOf(id)));
    if (wider !== undefined) throw renameUnclear(lost, wider);
  }
  return [...given]
    .filter(([, acl]) => acl.length > 0)
    .map(([documentId, acl]): AccessChange => ({ documentId, acl }));
}

/** A sync leaves such files out of its plan, so a list has changed since. It plans again. */
function listMoved(): Problem {
  return Problem.conflict('CORPUS_VERSION_CONFLICT', 'An access list changed during the sync.');
}

/**
 * New files that are copies of restricted ones in their folder. That is also how a rename looks to
 * a curator who may not see the old file, and so does not retire it.
 */
async function copiesAmong(tx: Transaction, key: ScopeKey, fresh: string[], arrivals: Arrivals) {
  const { number, folder, defaultAcl } = arrivals;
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
