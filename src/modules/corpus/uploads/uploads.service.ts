import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { Database, sql } from '../../../common/database/index.js';
import { faultPoint } from '../../../common/fault-points.js';
import { Problem } from '../../../common/problem.js';
import type { Principal } from '../../auth/index.js';
import { type Draft, ParserPool, type Upload } from '../../parsing/index.js';
import { AccessLists } from '../access/access-lists.js';
import { DocumentAccess } from '../access/document-access.js';
import type { HiddenDocuments } from '../access/hidden-documents.js';
import { lockWithdrawals } from '../access/withdrawal-lock.js';
import { isDocument } from '../conditions.js';
import {
  type DocumentKey,
  type ScopeKey,
  documentVersionOf,
} from '../documents/document-identity.js';
import { Inclusions } from '../includes/inclusions.js';
import { type InheritedList, inheritedLists } from '../includes/inherited-lists.js';
import { type Original, saveOriginals } from '../originals/original-rows.js';
import { includeUnclear } from '../problems.js';
import { CorpusPublisher } from '../versions/corpus-publisher.js';
import { ensureScopeLocked } from '../versions/scope-lock.js';
import { insertDocumentVersions } from './document-versions.js';
import { uploadChecks } from './upload-checks.js';

/** Enough to keep the parsers busy, and few enough that other callers get their turn. */
const PARSE_CONCURRENCY = 8;

interface PutOptions {
  publish: boolean;
  acl?: string[] | null;
}

type ParsedFile = Draft & Original;

interface Refused {
  documentId: string;
  documentVersion: null;
  warnings: [];
  error: Problem;
}

type UploadOutcome =
  Refused | { documentId: string; documentVersion: string; warnings: string[]; error: null };

/**
 * Parses files into document versions, and stores their originals. Every upload and sync goes
 * through it. Nothing is searchable until a corpus version holds it.
 */
@Injectable()
export class UploadsService {
  constructor(
    private readonly db: Database,
    private readonly parsers: ParserPool,
    private readonly access: DocumentAccess,
    private readonly accessLists: AccessLists,
    private readonly inclusions: Inclusions,
    private readonly publisher: CorpusPublisher,
  ) {}

  async put(caller: Principal, scope: string, upload: Upload, { publish, acl }: PutOptions) {
    const key = { projectId: caller.projectId, scope, documentId: upload.documentId };
    const url = upload.url === '' ? null : (upload.url ?? (await this.linkOf(key)));
    // With a publication, the list is applied in the same transaction as the new version.
    const [outcome] = await this.store(caller, scope, [{ ...upload, url }], publish ? null : acl);
    if (!outcome || outcome.error) throw outcome?.error ?? new Error('An upload had no outcome.');
    const { documentId, documentVersion, warnings } = outcome;
    const put = [{ documentId, documentVersion, acl }];
    const corpusVersion = publish
      ? await this.publisher.publish(caller, scope, { put, retire: [] })
      : null;
    return { documentId, documentVersion, corpusVersion, warnings };
  }

  /** One outcome for each upload, in order. A file that is refused does not stop the others. */
  async store(
    caller: Principal,
    scope: string,
    uploads: Upload[],
    acl?: string[] | null,
  ): Promise<UploadOutcome[]> {
    const limit = pLimit(PARSE_CONCURRENCY);
    const parsed = await Promise.all(uploads.map((upload) => limit(() => this.parse(upload))));
    const drafts = parsed.filter((item) => 'text' in item);
    await faultPoint('corpus.before-store', scope);
    const written = drafts.length > 0 ? await this.write(caller, scope, drafts, acl) : [];
    const outcomes = [...written, ...parsed.filter((item) => 'error' in item)];
    const byId = new Map(outcomes.map((outcome) => [outcome.documentId, outcome]));
    return uploads.flatMap(({ documentId }) => byId.get(documentId) ?? []);
  }

  private async linkOf(key: DocumentKey): Promise<string | null> {
    const newest = await this.db.maybe<{ url: string | null }>(sql`
      SELECT url FROM document_versions WHERE ${isDocument(key)} AND document_version = (
        SELECT document_version FROM corpus_members WHERE ${isDocument(key)} AND until_number IS NULL)`);
    return newest?.url ?? null;
  }

  private async parse(upload: Upload): Promise<ParsedFile | Refused> {
    try {
      const { bytes, mediaType } = upload;
      return { ...(await this.parsers.parse(upload)), bytes, mediaType };
    } catch (error) {
      if (error instanceof Problem) return refused(upload.documentId, error);
      throw error;
    }
  }

  /**
   * Stores parsed files. Tombstones are read under the scope's lock, so an erasure during the parse
   * is seen.
   */
  private write(caller: Principal, scope: string, drafts: ParsedFile[], acl?: string[] | null) {
    const key = { projectId: caller.projectId, scope };
    return this.db.transaction(async (tx): Promise<UploadOutcome[]> => {
      if (acl) await lockWithdrawals(tx, key.projectId, 'exclusive');
      await ensureScopeLocked(tx, key);
      const documentIds = drafts.flatMap(({ documentId, includes }) => [documentId, ...includes]);
      const hidden = await this.access.hiddenAmong(tx, caller, scope, documentIds);
      const faultOf = await uploadChecks(tx, caller, key, drafts, hidden);
      const inherited = await inheritedLists(tx, key, drafts);
      const checked = drafts.map((draft) => {
        const { documentId } = draft;
        const own = inherited.filter(({ pageId }) => pageId === documentId);
        const unclear = own.find((list) => !list.acl);
        const fault = faultOf(draft) ?? (unclear && includeUnclear(documentId, unclear.documentId));
        if (fault) return refused(documentId, fault);
        const warnings = [...draft.warnings, ...own.map(inheritanceWarning)];
        return { ...versionOf(draft, key, hidden), warnings, inherited: own };
      });
      const rows = checked.filter((item) => item.error === null);
      await insertDocumentVersions(tx, key, rows);
      await this.inclusions.add(tx, key, rows, caller.subject);
      await saveOriginals(tx, key, rows);
      // Nobody has read these names yet, so nothing is withdrawn.
      const newNames = rows.flatMap((row) => row.inherited);
      if (newNames.length > 0) await this.accessLists.apply(tx, key, newNames, caller.subject);
      const lists = rows.map((row) => ({ ...row, acl }));
      await this.accessLists.propose(tx, key, lists, caller.subject);
      return checked.map((item) => {
        if (item.error) return item;
        const { documentId, documentVersion, warnings } = item;
        return { documentId, documentVersion, warnings, error: null };
      });
    });
  }
}

function versionOf(draft: ParsedFile, key: ScopeKey, hidden: HiddenDocuments) {
  const { documentId, contentSha256 } = draft;
  const generation = hidden.erasuresOf(documentId);
  const documentVersion = documentVersionOf({ ...key, documentId }, contentSha256, generation);
  return { ...draft, documentVersion, generation, error: null };
}

function inheritanceWarning({ pageId, documentId }: InheritedList): string {
  const subject = pageId === documentId ? pageId : `${pageId} includes ${documentId}, which`;
  return `${subject} takes the access list of a file that it seems to be a new name for.`;
}

function refused(documentId: string, error: Problem): Refused {
  return { documentId, documentVersion: null, warnings: [], error };
}
