import { type Transaction, sql } from '../../../common/database/index.js';
import type { Problem } from '../../../common/problem.js';
import type { Draft } from '../../parsing/index.js';
import type { Reader } from '../access/clearance.js';
import type { HiddenDocuments } from '../access/hidden-documents.js';
import { inScope } from '../conditions.js';
import type { ScopeKey } from '../documents/document-identity.js';
import { wasStored } from '../documents/was-stored.js';
import { readErasedFiles } from '../erasure/erased-files.js';
import { resemblesErased } from '../erasure/likeness.js';
import { includedFilesOf } from '../includes/included-files.js';
import {
  copyOfErased,
  documentClosed,
  documentEmptied,
  documentErased,
  includesCopyOfErased,
  includesErased,
} from '../problems.js';

/** Resolves to a function that says why one of `drafts` may not be stored. */
export async function uploadChecks(
  tx: Transaction,
  caller: Reader,
  key: ScopeKey,
  drafts: Draft[],
  hidden: HiddenDocuments,
): Promise<(draft: Draft) => Problem | null> {
  const members = await tx.rows<{ documentId: string; chunks: number }>(sql`
    SELECT document_id, chunks FROM corpus_members WHERE ${inScope(key)} AND until_number IS NULL
      AND document_id = ANY(${drafts.map(({ documentId }) => documentId)})`);
  const erased = await readErasedFiles(tx, caller, key);
  const copies = await newCopiesOf(tx, key, erased, drafts);

  return ({ documentId, sourceSha256, fileSha256, text, sketch, includes }) => {
    if (hidden.closes(documentId)) return documentClosed(documentId);
    if (hidden.bars(documentId)) return documentErased(documentId);
    if (includes.some((id) => hidden.bars(id))) return includesErased(documentId);
    const copy = includes.find((id) => copies.has(id));
    if (copy) return includesCopyOfErased(documentId, copy);
    const member = members.find((known) => known.documentId === documentId);
    if (member && member.chunks > 0 && !/\S/.test(text)) return documentEmptied(documentId);
    if (erased.length === 0) return null;
    const resembles = resemblesErased(sketch);
    // A copy that stayed in the scope is allowed: its wording counts as boilerplate in the
    // likeness.
    const matches = erased.filter(
      (file) =>
        (!member && [sourceSha256, fileSha256].includes(file.sourceSha256)) ||
        (file.likeness && resembles(file.likeness)),
    );
    const [newest] = matches;
    // Reinstating any one of a document's names lets its text in again.
    if (!newest || matches.some(({ reinstated }) => reinstated)) return null;
    return copyOfErased(documentId, newest.erasedId);
  };
}

/**
 * The included files that are erased files under a new name. A copy that the scope already had is
 * allowed.
 */
async function newCopiesOf(
  tx: Transaction,
  key: ScopeKey,
  erased: { sourceSha256: string; reinstated: boolean }[],
  drafts: Draft[],
): Promise<Set<string>> {
  const barred = new Set(erased.map(({ sourceSha256 }) => sourceSha256));
  for (const { sourceSha256, reinstated } of erased) if (reinstated) barred.delete(sourceSha256);
  const copies = new Set<string>();
  for (const { id, sha256 } of drafts.flatMap(includedFilesOf)) {
    if (barred.has(sha256) && !(await wasStored(tx, { ...key, documentId: id }))) copies.add(id);
  }
  return copies;
}
