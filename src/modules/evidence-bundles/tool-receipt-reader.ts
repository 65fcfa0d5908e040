import { Injectable } from '@nestjs/common';
import { Database } from '../../common/database/index.js';
import { findTool, ReleaseRepository } from '../policy/index.js';
import type { Task } from '../tasks/index.js';
import { EffectLedger, Journal } from '../tools/index.js';
import { ENTRY_FIELDS, pickFields } from './format/entry-fields.js';

/**
 * Reads a task's tool calls, with hashes in place of inputs and outputs, which may quote any
 * document.
 */
@Injectable()
export class ToolReceiptReader {
  constructor(
    private readonly db: Database,
    private readonly releases: ReleaseRepository,
    private readonly journal: Journal,
    private readonly ledger: EffectLedger,
  ) {}

  async read(task: Task): Promise<{ calls: object[]; effects: object[] }> {
    const { bundle } = await this.releases.load(task.releaseId);
    const steps = (await this.journal.read(this.db, task.id))?.steps ?? [];
    const effects = await this.ledger.receipts(this.db, task.id);
    return {
      calls: steps.map(({ call, callSha256, outcome }, step) => ({
        step,
        // An unknown tool name is left out, because the planner could have put any text in it.
        tool: findTool(bundle, call.tool)?.name ?? null,
        callSha256,
        status: outcome?.status ?? null,
        code: outcome && 'code' in outcome ? outcome.code : null,
      })),
      effects: effects.map((effect) => pickFields(effect, ENTRY_FIELDS.effect)),
    };
  }
}
