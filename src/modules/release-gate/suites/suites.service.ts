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
import { expectationOf, type SourceTask, questionOf } from './case-from-task.js';
import { ForbiddenNameValidator } from './forbidden-name-validator.js';
import { SourceTaskReader } from './source-task-reader.js';
import { type SuiteKey, SuiteStore } from './suite-store.js';

/** Creates, extends and lists a project's suites for the API. */
@Injectable()
export class SuitesService {
  constructor(
    private readonly db: Database,
    private readonly store: SuiteStore,
    private readonly sourceTasks: SourceTaskReader,
    private readonly forbidden: ForbiddenNameValidator,
    private readonly audit: AuditLog,
  ) {}

  async create(caller: Principal, { scope, name, cases }: CreateSuiteInput): Promise<SuiteView> {
    const checked = readCases(cases);
    await this.forbidden.assertKnown(this.db, caller, scope, checked);
    const key = { projectId: caller.projectId, scope, name };
    return this.db.transaction((tx) => this.save(tx, caller, key, checked));
  }

  async addCase(caller: Principal, input: CaseFromTaskInput): Promise<SuiteView> {
    return this.add(caller, await this.sourceTasks.read(caller, input), input);
  }

  /** Adds a case from a task that the calling service has already authorised. */
  async addCaseOf(caller: Principal, task: Task, input: CaseFromTaskInput): Promise<SuiteView> {
    return this.add(caller, await this.sourceTasks.readTask(caller, task), input);
  }

  /**
   * Saves the suite's next version with the new case, which replaces any with its id. Erased cases
   * are dropped.
   */
  private async add(caller: Principal, source: SourceTask, input: CaseFromTaskInput) {
    const scope = input.scope ?? source.task.request.corpusScope[0] ?? '';
    const added = {
      ...questionOf(source, scope),
      ...(input.expected ?? expectationOf(source)),
      severity: input.severity,
    };
    const key = { projectId: caller.projectId, scope, name: input.suite };
    return this.db.transaction(async (tx) => {
      await this.store.lock(tx, key);
      const newest = await this.store.newest(tx, key);
      const kept = (newest ? await this.store.cases(tx, newest) : []).flatMap(({ testCase }) =>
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

  /** Lists every version of the named suites, newest first. */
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
        const stored = await this.store.cases(this.db, suite, Number(after ?? -1) + 1, take);
        return stored.map(({ testCase, ...row }) => ({
          ...row,
          content: testCase && withoutDefaults(testCase),
        }));
      },
      NUMERIC_KEY,
    );
  }

  private async save(tx: Transaction, caller: Principal, key: SuiteKey, cases: EvaluationCase[]) {
    const suite = await this.store.save(tx, key, cases, caller.subject);
    const { projectId, suiteId: resource, scope, name, version } = suite;
    const entry = { projectId, actor: caller.subject, resource, details: { scope, name, version } };
    await this.audit.record(tx, { ...entry, action: 'suite.saved' });
    return suite;
  }
}
