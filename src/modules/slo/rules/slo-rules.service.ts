import { Injectable } from '@nestjs/common';
import { NUMERIC_KEY, type Page, type PageQuery, readPage } from '../../../common/api/index.js';
import { Database, type Queryable, sql } from '../../../common/database/index.js';
import { fingerprint } from '../../../common/hashing.js';
import { AuditLog } from '../../audit/index.js';
import type { Principal } from '../../auth/index.js';
import type { SloRuleInput } from '../api/slo-rule.inputs.js';
import { SloRule } from '../entities/slo-rule.entity.js';
import { lockProgress } from '../progress.js';
import { RuleHistory } from './rule-history.js';

/** Lists and adds versions of the SLO rule. */
@Injectable()
export class SloRulesService {
  constructor(
    private readonly db: Database,
    private readonly audit: AuditLog,
  ) {}

  async history(db: Queryable = this.db): Promise<RuleHistory> {
    return new RuleHistory(await db.orm.find(SloRule, { order: { version: 'DESC' } }));
  }

  list(query: PageQuery): Promise<Page<SloRule>> {
    return readPage(
      query,
      ({ version }) => String(version),
      async (take, before) => {
        const { rules } = await this.history();
        return rules.filter(({ version }) => !before || version < Number(before)).slice(0, take);
      },
      NUMERIC_KEY,
    );
  }

  /**
   * Adds a rule with `input`'s changes to the latest one. If nothing changes no rule is added, so a
   * retry is safe.
   */
  add(caller: Principal, input: SloRuleInput): Promise<SloRule> {
    const changes = Object.fromEntries(Object.entries(input).filter(([, value]) => value != null));
    return this.db.transaction(async (tx) => {
      // The lock pauses classification, so no task made after `effectiveFrom` is judged by the old
      // rule.
      await lockProgress(tx);
      const { latest } = await this.history(tx);
      if (fingerprint({ ...latest, ...changes }) === fingerprint({ ...latest })) return latest;
      const clock = await tx.one<{ effectiveFrom: Date }>(
        sql`SELECT clock_timestamp() + interval '1 ms' AS effective_from`,
      );
      const version = latest.version + 1;
      const rule = { ...latest, ...changes, ...clock, version, createdBy: caller.subject };
      await tx.orm.insert(SloRule, rule);
      await this.audit.record(tx, {
        projectId: null,
        actor: caller.subject,
        action: 'slo.rule_added',
        resource: `slo-rule-${version}`,
        details: changes,
      });
      return rule;
    });
  }
}
