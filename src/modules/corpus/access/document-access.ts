import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database, type Queryable, type Transaction, sql } from '../../../common/database/index.js';
import type { ScopeKey } from '../documents/document-identity.js';
import type { DocumentRef } from '../documents/document-model.js';
import { type Reader, clearanceOf } from './clearance.js';
import { HiddenDocuments, type Restriction } from './hidden-documents.js';
import { readRestrictions } from './restrictions.js';
import { lockWithdrawals } from './withdrawal-lock.js';

const CACHED_RESTRICTIONS = 500_000;

/** Answers who may read what. Access lists and tombstones are always read live, never pinned. */
@Injectable()
export class DocumentAccess {
  private readonly cache = new LRUCache<string, HiddenDocuments>({
    maxSize: CACHED_RESTRICTIONS,
    sizeCalculation: ({ size }) => size + 10,
  });

  constructor(private readonly db: Database) {}

  /**
   * The documents hidden from `caller`, by scope. A scope that no longer exists has no entry.
   * Results are cached by the scope's restrictions tag, which every change renews, so a cache hit
   * reads one row per scope.
   */
  async hiddenFrom(
    caller: Reader,
    scopes: readonly string[],
  ): Promise<Map<string, HiddenDocuments>> {
    const tags = await this.db.shared.rows<{ scope: string; tag: string }>(sql`
      SELECT scope, restrictions_tag AS tag FROM corpus_scopes
      WHERE project_id = ${caller.projectId} AND scope = ANY(${scopes})`);
    const hidden = new Map<string, HiddenDocuments>();
    for (const { scope, tag } of tags) {
      const key = JSON.stringify([tag, clearanceOf(caller)]);
      let known = this.cache.get(key);
      if (!known) this.cache.set(key, (known = await this.hiddenAmong(this.db, caller, scope)));
      hidden.set(scope, known);
    }
    return hidden;
  }

  /** Those of `documents` that are erased, or closed to `caller`. */
  async withdrawn<Document extends DocumentRef>(
    db: Queryable,
    caller: Reader,
    documents: readonly Document[],
  ): Promise<Document[]> {
    return (await this.withdrawnFromEach(db, [{ caller, documents }])).flat();
  }

  /** Like `withdrawn`, for several callers, with one statement for each scope. */
  async withdrawnFromEach<Document extends DocumentRef>(
    db: Queryable,
    readers: readonly { caller: Reader; documents: readonly Document[] }[],
  ): Promise<Document[][]> {
    const scopes = new Map<string, ScopeKey & { documentIds: Set<string> }>();
    for (const {
      caller: { projectId },
      documents,
    } of readers) {
      for (const { scope, documentId } of documents) {
        const key = `${projectId}/${scope}`;
        const entry = scopes.get(key) ?? { projectId, scope, documentIds: new Set() };
        entry.documentIds.add(documentId);
        scopes.set(key, entry);
      }
    }
    const restrictions = new Map<string, Restriction[]>();
    for (const [key, scope] of scopes)
      restrictions.set(key, await readRestrictions(db, scope, [...scope.documentIds]));
    return readers.map(({ caller, documents }) =>
      documents.filter((document) => {
        const restriction = restrictions
          .get(`${caller.projectId}/${document.scope}`)
          ?.find(({ documentId }) => documentId === document.documentId);
        return (
          restriction && new HiddenDocuments([restriction], clearanceOf(caller)).hides(document)
        );
      }),
    );
  }

  /** Reads the restrictions of some documents, or of the whole scope, bypassing the cache. */
  async hiddenAmong(
    db: Queryable,
    caller: Reader,
    scope: string,
    documentIds?: readonly string[],
  ): Promise<HiddenDocuments> {
    const key = { projectId: caller.projectId, scope };
    return new HiddenDocuments(await readRestrictions(db, key, documentIds), clearanceOf(caller));
  }

  /**
   * No document of the project is erased or closed until `tx` ends. Call `withdrawn` after it, as
   * a statement of its own: a statement sees only what was committed when it began.
   */
  holdAgainstErasure(tx: Transaction, projectId: string): Promise<void> {
    return lockWithdrawals(tx, projectId, 'shared');
  }

  /** Resolves once every transaction that holds the project against erasure now has ended. */
  waitForHolders(projectId: string): Promise<void> {
    return this.db.statement((tx) => lockWithdrawals(tx, projectId, 'exclusive'));
  }
}
