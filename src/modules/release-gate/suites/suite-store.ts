import { Injectable } from '@nestjs/common';
import { IsNull } from 'typeorm';
import { type Queryable, sql, type Transaction } from '../../../common/database/index.js';
import { fingerprint } from '../../../common/hashing.js';
import { newId } from '../../../common/ids.js';
import { Problem } from '../../../common/problem.js';
import { DocumentAccess, type HiddenDocuments } from '../../corpus/index.js';
import { sourcesOf } from '../cases/case-traits.js';
import {
  type CaseSource,
  caseWith,
  type EvaluationCase,
  withoutDefaults,
} from '../cases/evaluation-case.js';
import { SuiteCaseRow } from '../entities/suite-case.entity.js';
import { Suite } from '../entities/suite.entity.js';

export type SuiteKey = Pick<Suite, 'projectId' | 'scope' | 'name'>;

interface StoredCase {
  position: number;
  caseId: string;
  /** Null if the case may quote an erased document. */
  testCase: EvaluationCase | null;
}

/** Stores and reads the versions of suites. */
@Injectable()
export class SuiteStore {
  constructor(private readonly access: DocumentAccess) {}

  /** Saves the next version of a suite, or returns the newest if that has the same cases. */
  async save(tx: Transaction, key: SuiteKey, cases: EvaluationCase[], actor: string) {
    await this.lock(tx, key);
    const rows = await this.rowsOf(tx, key, cases);
    const contentSha256 = fingerprint(rows);
    const newest = await this.newest(tx, key);
    if (newest?.contentSha256 === contentSha256) {
      const purged = await tx.orm.countBy(SuiteCaseRow, {
        suiteId: newest.suiteId,
        content: IsNull(),
      });
      if (purged === rows.filter(({ content }) => !content).length) return newest;
    }

    const suiteId = newId('suite');
    const version = (newest?.version ?? 0) + 1;
    const suite = { ...key, suiteId, version, contentSha256, cases: rows.length, createdBy: actor };
    await tx.orm.insert(Suite, suite);
    await tx.run(sql`
      INSERT INTO suite_cases (suite_id, position, case_id, content, documents)
      SELECT ${suiteId}, * FROM jsonb_to_recordset(${JSON.stringify(rows)})
        AS given (position integer, "caseId" text, content jsonb, documents jsonb)`);
    return this.byId(tx, suiteId);
  }

  /** Until `tx` ends, the suite gets no other version and no document is erased. */
  async lock(tx: Transaction, { projectId, scope, name }: SuiteKey): Promise<void> {
    await this.access.holdAgainstErasure(tx, projectId);
    const subject = JSON.stringify(['suite', projectId, scope, name]);
    await tx.run(sql`SELECT pg_advisory_xact_lock(hashtext(${subject}))`);
  }

  byId(db: Queryable, suiteId: string): Promise<Suite> {
    return db.orm.findOneByOrFail(Suite, { suiteId });
  }

  newest(db: Queryable, { projectId, scope, name }: SuiteKey): Promise<Suite | null> {
    const where = { projectId, scope, name: name ?? IsNull() };
    return db.orm.findOne(Suite, { where, order: { version: 'DESC' } });
  }

  async named(db: Queryable, key: SuiteKey): Promise<Suite> {
    const suite = await this.newest(db, key);
    if (suite) return suite;
    throw Problem.notFound(
      'SUITE_NOT_FOUND',
      'The scope has no suite of this name. "footnote suite list" shows those it has.',
    );
  }

  /**
   * Reads a suite's cases. Tombstones are read live, so a case is withheld before the purge has
   * reached it.
   */
  async cases(db: Queryable, suite: Suite, from = 0, take = suite.cases): Promise<StoredCase[]> {
    const rows = await db.rows<Omit<SuiteCaseRow, 'suiteId'>>(sql`
      SELECT position, case_id, content, documents FROM suite_cases
      WHERE suite_id = ${suite.suiteId} AND position >= ${from} ORDER BY position LIMIT ${take}`);
    const sources = rows.flatMap(({ documents }) => documents);
    const hidden = await this.restrictionsOf(db, suite.projectId, sources);
    return rows.map(({ position, caseId, content, documents }) => {
      const erased = documents.some(
        ({ scope, documentId, erasures }) =>
          erasures < (hidden.get(scope)?.erasuresOf(documentId) ?? 0),
      );
      return { position, caseId, testCase: content && !erased ? caseWith(content) : null };
    });
  }

  /** A case about a document that is erased already is stored without its text. */
  private async rowsOf(tx: Transaction, key: SuiteKey, cases: EvaluationCase[]) {
    const sources = cases.flatMap((testCase) => sourcesOf(testCase, key.scope));
    const hidden = await this.restrictionsOf(tx, key.projectId, sources);
    return cases.map((testCase, position) => {
      const documents = sourcesOf(testCase, key.scope).map(({ scope, documentId }) => {
        return { scope, documentId, erasures: hidden.get(scope)?.erasuresOf(documentId) ?? 0 };
      });
      const barred = documents.some(({ scope, documentId }) => hidden.get(scope)?.bars(documentId));
      const content = barred ? null : withoutDefaults(testCase);
      return { position, caseId: testCase.id, content, documents };
    });
  }

  private async restrictionsOf(db: Queryable, projectId: string, sources: CaseSource[]) {
    const anyone = { projectId, roles: [], groups: [] };
    const byScope = new Map<string, HiddenDocuments>();
    for (const scope of new Set(sources.map((source) => source.scope))) {
      const documentIds = sources.flatMap((source) =>
        source.scope === scope ? source.documentId : [],
      );
      byScope.set(scope, await this.access.hiddenAmong(db, anyone, scope, documentIds));
    }
    return byScope;
  }
}
