import { Injectable } from '@nestjs/common';
import { NUMERIC_KEY, type Page, type PageQuery, readPage } from '../../../common/api/index.js';
import { Database, type Queryable, sql } from '../../../common/database/index.js';
import { fingerprint } from '../../../common/hashing.js';
import { AuditLog } from '../../audit/index.js';
import type { Principal } from '../../auth/index.js';
import type { SloRuleInput } from '../api/slo-rule.inputs.js';
import { SloRule } from '../entities/slo-rule.entity.js';
import { lockProgress } from '../progress.js';
import { RuleBook } from './rule-book.js';

@Injectable()
export class SloRules {
  constructor(
    private readonly db: Database,
    private readonly audit: AuditLog,
  ) {}

  async book(from: Queryable = this.db): Promise<RuleBook> {
    return new RuleBook(await from.orm.find(SloRule, { order: { version: 'DESC' } }));
  }

  /** Newest first. */
  list(query: PageQuery): Promise<Page<SloRule>> {
    return readPage(
      query,
      ({ version }) => String(version),
      async (take, before) => {
        const { rules } = await this.book();
        return rules.filter(({ version }) => !before || version < Number(before)).slice(0, take);
      },
      NUMERIC_KEY,
    );
  }

  /** What `input` leaves out stays as it is. Changing nothing adds nothing, so a retry is safe. */
  add(caller: Principal, input: SloRuleInput): Promise<SloRule> {
    const changes = Object.fromEntries(Object.entries(input).filter(([, value]) => value != null));
    return this.db.transaction(async (tx) => {
      // No task is classified meanwhile, so none made after `effectiveFrom` meets the old rule.
      await lockProgress(tx);
      const { latest } = await this.book(tx);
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
