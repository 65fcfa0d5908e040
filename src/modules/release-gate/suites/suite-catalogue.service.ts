import { Injectable } from '@nestjs/common';
import { IsNull, Not } from 'typeorm';
import { NUMERIC_KEY, type Page, type PageQuery, readPage } from '../../../common/api/index.js';
import { Database, type Transaction } from '../../../common/database/index.js';
import { newestFirst } from '../../../common/database/newest-first.js';
import { Problem } from '../../../common/problem.js';
import { AuditLog } from '../../audit/index.js';
import type { Principal } from '../../auth/index.js';
import type { Task } from '../../tasks/index.js';
import type { CaseFromTaskInput, CreateSuiteInput, SuiteQuery } from '../api/suite.inputs.js';
import type { SuiteCaseView, SuiteView } from '../api/suite.views.js';
import { type EvaluationCase, withoutDefaults } from '../cases/evaluation-case.js';
import { readCases } from '../cases/read-cases.js';
import { Suite } from '../entities/suite.entity.js';
import { expectationOf, type Precedent, questionOf } from './case-from-task.js';
import { ForbiddenNames } from './forbidden-names.js';
import { Precedents } from './precedents.js';
import { type SuiteKey, Suites } from './suites.js';

/** A project's suites as its admins see them. */
@Injectable()
export class SuiteCatalogue {
  constructor(
    private readonly db: Database,
    private readonly suites: Suites,
    private readonly precedents: Precedents,
    private readonly forbidden: ForbiddenNames,
    private readonly audit: AuditLog,
  ) {}

  async create(caller: Principal, { scope, name, cases }: CreateSuiteInput): Promise<SuiteView> {
    const checked = readCases(cases);
    await this.forbidden.assertKnown(this.db, caller, scope, checked);
    const key = { projectId: caller.projectId, scope, name };
    return this.db.transaction((tx) => this.save(tx, caller, key, checked));
  }

  async addCase(caller: Principal, input: CaseFromTaskInput): Promise<SuiteView> {
    return this.add(caller, await this.precedents.read(caller, input), input);
  }

  /** For a module that has its own rule of who may use the task. */
  async addCaseOf(caller: Principal, task: Task, input: CaseFromTaskInput): Promise<SuiteView> {
    return this.add(caller, await this.precedents.of(caller, task), input);
  }

  /** The suite's next version has the new case in place of any of its id, and no erased case. */
  private async add(caller: Principal, precedent: Precedent, input: CaseFromTaskInput) {
    const scope = input.scope ?? precedent.task.request.corpusScope[0] ?? '';
    const added = {
      ...questionOf(precedent, scope),
      ...(input.expected ?? expectationOf(precedent)),
      severity: input.severity,
    };
    const key = { projectId: caller.projectId, scope, name: input.suite };
    return this.db.transaction(async (tx) => {
      await this.suites.lock(tx, key);
      const newest = await this.suites.newest(tx, key);
      const kept = (newest ? await this.suites.cases(tx, newest) : []).flatMap(({ testCase }) =>
        testCase && testCase.id !== added.id ? [testCase] : [],
      );
      const cases = readCases([...kept, added]);
      await this.forbidden.assertKnown(tx, caller, scope, cases.slice(-1));
      return this.save(tx, caller, key, cases);
    });
  }

  async get({ projectId }: Principal, suiteId: string): Promise<Suite> {
    const suite = await this.db.orm.findOneBy(Suite, { suiteId, projectId });
    if (suite) return suite;
    throw Problem.notFound('SUITE_NOT_FOUND', 'No such suite in this project. Check the id.');
  }

  /** Every version of the suites that have a name, newest first. */
  list({ projectId }: Principal, query: SuiteQuery): Promise<Page<Suite>> {
    const { scope, name } = query;
    return newestFirst(this.db, Suite, 'suiteId', query, {
      projectId,
      scope,
      name: name ?? Not(IsNull()),
    });
  }

  async cases(caller: Principal, suiteId: string, query: PageQuery): Promise<Page<SuiteCaseView>> {
    const suite = await this.get(caller, suiteId);
    return readPage(
      query,
      ({ position }) => String(position),
      async (take, after) => {
        const stored = await this.suites.cases(this.db, suite, Number(after ?? -1) + 1, take);
        return stored.map(({ testCase, ...row }) => ({
          ...row,
          content: testCase && withoutDefaults(testCase),
        }));
      },
      NUMERIC_KEY,
    );
  }

  private async save(tx: Transaction, caller: Principal, key: SuiteKey, cases: EvaluationCase[]) {
    const suite = await this.suites.save(tx, key, cases, caller.subject);
    const { projectId, suiteId: resource, scope, name, version } = suite;
    const entry = { projectId, actor: caller.subject, resource, details: { scope, name, version } };
    await this.audit.record(tx, { ...entry, action: 'suite.saved' });
    return suite;
  }
}
