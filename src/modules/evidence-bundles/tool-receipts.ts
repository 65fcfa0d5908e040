import { Injectable } from '@nestjs/common';
import { Database } from '../../common/database/index.js';
import { findTool, ReleaseRepository } from '../policy/index.js';
import type { Task } from '../tasks/index.js';
import { EffectLedger, Journal } from '../tools/index.js';
import { ENTRY_FIELDS, only } from './format/entry-fields.js';

/** A task's tool calls, with hashes in place of inputs and outputs, which may quote any document. */
@Injectable()
export class ToolReceipts {
  constructor(
    private readonly db: Database,
    private readonly releases: ReleaseRepository,
    private readonly journal: Journal,
    private readonly ledger: EffectLedger,
  ) {}

  async of(task: Task): Promise<{ calls: object[]; effects: object[] }> {
    const { bundle } = await this.releases.load(task.releaseId);
    const steps = (await this.journal.read(this.db, task.id))?.steps ?? [];
    const effects = await this.ledger.receipts(this.db, task.id);
    return {
      calls: steps.map(({ call, callSha256, outcome }, step) => ({
        step,
        // A name that the planner made up is text too.
        tool: findTool(bundle, call.tool)?.name ?? null,
        callSha256,
        status: outcome?.status ?? null,
        code: outcome && 'code' in outcome ? outcome.code : null,
      })),
      effects: effects.map((effect) => only(effect, ENTRY_FIELDS.effect)),
    };
  }
}
