import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { SYSTEM_ACTOR } from '../../audit/index.js';
import { Releases } from '../../policy/index.js';
import { Decision } from '../entities/decision.entity.js';
import { Decisions, newDecision } from './decisions.js';
import { skipRest } from './stages.js';

/** The first release passes no gate. That is recorded too, so every task leads to a decision. */
@Injectable()
export class FirstDecision implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly releases: Releases,
    private readonly decisions: Decisions,
  ) {}

  async onModuleInit(): Promise<void> {
    if (await this.db.orm.exists(Decision)) return;
    await this.decisions.underLock(async (tx) => {
      if (await tx.orm.exists(Decision)) return;
      const { id, createdAt } = await tx.one<{ id: string; createdAt: Date }>(sql`
        SELECT id, created_at FROM releases ORDER BY created_at LIMIT 1`);
      const decision = newDecision(await this.releases.load(id, tx), [], SYSTEM_ACTOR, createdAt);
      await this.decisions.save(tx, {
        ...decision,
        status: 'promoted',
        stages: skipRest(decision.stages, 'The first release is made from the settings.'),
        servingSince: createdAt,
        decidedAt: createdAt,
      });
    });
  }
}
