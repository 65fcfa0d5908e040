import { Injectable } from '@nestjs/common';
import { Database, type Queryable, sql } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { AuditLog } from '../../audit/index.js';
import type { Principal } from '../../auth/index.js';
import { SERVED_VERSIONS } from '../../corpus/index.js';
import type { RequiredSuiteInput } from '../api/suite.inputs.js';
import { RequiredSuite } from '../entities/required-suite.entity.js';
import type { Suite } from '../entities/suite.entity.js';
import { SuiteStore } from './suite-store.js';

interface Requirement extends Pick<RequiredSuite, 'holdsCorpus' | 'minRight'> {
  suite: Suite;
  /** Null while the scope has no live version. */
  liveVersion: string | null;
}

/**
 * Sets and reads the suite that new releases, and optionally new corpus versions, must pass in a
 * scope.
 */
@Injectable()
export class RequiredSuitesService {
  constructor(
    private readonly db: Database,
    private readonly suites: SuiteStore,
    private readonly audit: AuditLog,
  ) {}

  async get({ projectId }: Principal, scope: string): Promise<RequiredSuite> {
    const required = await this.db.orm.findOneBy(RequiredSuite, { projectId, scope });
    if (required) return required;
    throw Problem.notFound('SUITE_NOT_FOUND', 'This scope requires no suite.');
  }

  set(caller: Principal, scope: string, input: RequiredSuiteInput): Promise<RequiredSuite> {
    const { projectId, subject: actor } = caller;
    const { suite, holdsCorpus, minRight } = input;
    const details = { suite, holdsCorpus: holdsCorpus ?? false, minRight: minRight ?? null };
    const required = { projectId, scope, ...details };
    return this.db.transaction(async (tx) => {
      await this.suites.named(tx, { projectId, scope, name: suite });
      await tx.orm.upsert(RequiredSuite, required, ['projectId', 'scope']);
      const action = 'suite.required';
      await this.audit.record(tx, { projectId, actor, action, resource: scope, details });
      return required;
    });
  }

  async lift(caller: Principal, scope: string): Promise<RequiredSuite> {
    const { projectId, subject: actor } = caller;
    const required = await this.get(caller, scope);
    await this.db.transaction(async (tx) => {
      await tx.orm.delete(RequiredSuite, { projectId, scope });
      await this.audit.record(tx, { projectId, actor, action: 'suite.lifted', resource: scope });
    });
    return required;
  }

  /** Lists the requirement of one scope, or those of every scope of every project. */
  async inForce(
    db: Queryable,
    only?: { projectId: string; scope: string },
  ): Promise<Requirement[]> {
    const rows = await db.rows<RequiredSuite & Pick<Requirement, 'liveVersion'>>(sql`
      SELECT project_id, scope, suite, holds_corpus, min_right, live_version
      FROM required_suites JOIN ${SERVED_VERSIONS} served USING (project_id, scope)
      WHERE ${only ? sql`(project_id, scope) = (${only.projectId}, ${only.scope})` : sql`true`}
      ORDER BY project_id, scope`);
    const requirements = [];
    for (const { projectId, scope, suite: name, ...terms } of rows) {
      const suite = await this.suites.named(db, { projectId, scope, name });
      requirements.push({ ...terms, suite });
    }
    return requirements;
  }
}
