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

/** Who may read what. Access lists and tombstones are always read live, never pinned. */
@Injectable()
export class DocumentAccess {
  private readonly cache = new LRUCache<string, HiddenDocuments>({
    maxSize: CACHED_RESTRICTIONS,
    sizeCalculation: ({ size }) => size + 10,
  });

  constructor(private readonly db: Database) {}

  /**
   * By scope. A scope that has gone has no entry. Every change to a scope's restrictions changes
   * its tag, so while they stand this reads one row per scope, however many there are.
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

  /** The same for several callers, with one statement for each scope. */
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
        const wanted = scopes.get(key) ?? { projectId, scope, documentIds: new Set() };
        wanted.documentIds.add(documentId);
        scopes.set(key, wanted);
      }
    }
    const restrictions = new Map<string, Restriction[]>();
    for (const [key, scope] of scopes)
      restrictions.set(key, await readRestrictions(db, scope, [...scope.documentIds]));
    return readers.map(({ caller, documents }) =>
      documents.filter((document) => {
        const own = restrictions
          .get(`${caller.projectId}/${document.scope}`)
          ?.find(({ documentId }) => documentId === document.documentId);
        return own && new HiddenDocuments([own], clearanceOf(caller)).hides(document);
      }),
    );
  }

  /** Reads around the cache: the restrictions of some documents, or of the whole scope. */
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
  outwaitHolders(projectId: string): Promise<void> {
    return this.db.statement((tx) => lockWithdrawals(tx, projectId, 'exclusive'));
  }
}
