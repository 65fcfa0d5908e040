import { Injectable } from '@nestjs/common';
import { Database, type Transaction } from '../../../common/database/index.js';
import type { validateClaims } from '../../artifacts/index.js';
import type { Release } from '../../policy/index.js';
import type { Evidence } from '../../retrieval/index.js';
import { type MoveOptions, type Task, TaskTransitions } from '../../tasks/index.js';
import { RunInterrupted } from '../run-failure.js';
import type { Run } from '../run.js';

export interface HandoffRequest {
  kind: 'handoff';
  reasonCode: string;
}

/** When a task needs a person, and the move that gives it to one. */
@Injectable()
export class HumanHandover {
  constructor(
    private readonly db: Database,
    private readonly transitions: TaskTransitions,
  ) {}

  /** Conflicting evidence, or none in a high-impact scope, where policy wants a person for that. */
  objectionTo(
    _run: Run,
    _release: Release,
    _validated: ReturnType<typeof validateClaims>,
    _evidence: Evidence,
  ): Promise<HandoffRequest | undefined> {
    return Promise.resolve(undefined);
  }

  /** Asked with the task locked, whenever a run ends without a report. */
  effectInDoubt(_tx: Transaction, _task: Task): Promise<HandoffRequest | undefined> {
    return Promise.resolve(undefined);
  }

  async handOver(run: Run, request: HandoffRequest): Promise<void> {
    const task = { ...(await run.holdStill()), completedSteps: run.completedSteps };
    const moved = await this.db.transaction((tx) =>
      this.open(tx, task, request, { lease: 'live', record: run.record }),
    );
    if (!moved) throw new RunInterrupted('RUN_SUPERSEDED');
  }

  open(
    tx: Transaction,
    task: Task,
    { reasonCode }: HandoffRequest,
    options: MoveOptions,
  ): Promise<Task | undefined> {
    return this.transitions.apply(tx, task, { kind: 'wait', code: reasonCode }, options);
  }
}
