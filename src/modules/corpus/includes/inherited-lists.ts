import { type Transaction, sql } from '../../../common/database/index.js';
import type { Draft } from '../../parsing/index.js';
import { commonList } from '../access/list-rules.js';
import { inScope } from '../conditions.js';
import type { ScopeKey } from '../documents/document-identity.js';
import { wasStored } from '../documents/was-stored.js';
import { IS_LIST_OF_INCLUDED, isInclusionOf } from './include-rows.js';
import { includedFilesOf } from './included-files.js';

export interface InheritedList {
  /** The uploaded page that includes the file, or the file itself. */
  pageId: string;
  documentId: string;
  /** Null if the files that it may be a rename of share no group. */
  acl: string[] | null;
}

interface RestrictedFile {
  id: string;
  groups: string[];
}

/**
 * Finds the lists that renamed includes inherit. A new file counts as a rename of a restricted one
 * if it has the same bytes, or if it enters a page just as the restricted file leaves that page.
 */
export async function inheritedLists(
  tx: Transaction,
  key: ScopeKey,
  drafts: Draft[],
): Promise<InheritedList[]> {
  const copies = await restrictedCopies(tx, key, drafts);
  const previousIncludes = await restrictedIncludes(tx, key, drafts);
  const withBytes = (hash: string) => copies.filter(({ sha256 }) => sha256 === hash);
  const lists: InheritedList[] = [];
  for (const draft of copies.length + previousIncludes.length > 0 ? drafts : []) {
    const { documentId: pageId, includes, includeHashes, fileSha256 } = draft;
    const staying = new Set([...includes, ...includeHashes.flatMap(withBytes).map(({ id }) => id)]);
    const gone = previousIncludes.filter((file) => file.pageId === pageId && !staying.has(file.id));
    const origins = new Map<string, RestrictedFile[]>(
      includedFilesOf(draft).map(({ id, sha256 }) => {
        const same = withBytes(sha256);
        return [id, same.length > 0 ? same : gone];
      }),
    );
    // A fragment turns into a document when it is renamed and its include is not.
    origins.set(
      pageId,
      withBytes(fileSha256).filter(({ isIncluded }) => isIncluded),
    );
    for (const [documentId, files] of origins) {
      if (files.length === 0 || (await wasStored(tx, { ...key, documentId }))) continue;
      lists.push({ pageId, documentId, acl: commonList(files.map(({ groups }) => groups)) });
    }
  }
  return lists;
}

/** The restricted files that have had the bytes of a draft, or of a file that one includes. */
function restrictedCopies(tx: Transaction, key: ScopeKey, drafts: Draft[]) {
  const included = drafts.flatMap(({ includeHashes }) => includeHashes);
  const all = [...included, ...drafts.map(({ fileSha256 }) => fileSha256)];
  return tx.rows<RestrictedFile & { sha256: string; isIncluded: boolean }>(sql`
    SELECT document_id AS id, groups, sha256, is_included FROM access_lists JOIN (
      SELECT included_id AS document_id, sha256, true AS is_included FROM included_files
      WHERE ${inScope(key)} AND sha256 = ANY(${all})
      UNION
      SELECT document_id, source_sha256, false FROM document_versions
      WHERE ${included.length > 0} AND ${inScope(key)} AND source_sha256 = ANY(${included}) AND chunks > 0
    ) files USING (document_id) WHERE ${inScope(key)}`);
}

/** The restricted files that the current versions of the drafts' documents include. */
async function restrictedIncludes(tx: Transaction, key: ScopeKey, drafts: Draft[]) {
  const pageIds = drafts.flatMap(({ documentId, includes }) => (includes[0] ? documentId : []));
  if (pageIds.length === 0) return [];
  return tx.rows<RestrictedFile & { pageId: string }>(sql`
    SELECT m.document_id AS page_id, i.included_id AS id, a.groups
    FROM (SELECT * FROM corpus_members
      WHERE ${inScope(key)} AND until_number IS NULL AND document_id = ANY(${pageIds})) m
    JOIN document_includes i ON ${isInclusionOf('m')}
    JOIN access_lists a ON ${IS_LIST_OF_INCLUDED}`);
}
