import { Injectable, type OnModuleInit } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { Database, sql } from '../../../common/database/index.js';
import { extensionPoint } from '../../../common/extension-point.js';
import { Problem } from '../../../common/problem.js';
import { type Principal, RateLimit } from '../../auth/index.js';
import { BacklogSettings } from './backlog.settings.js';

const RECOUNT_MS = 250;
const RETRY_AFTER_SECONDS = 5;
/** BullMQ's highest priority number. */
const LAST_PLACE = 2 ** 21 - 1;

interface Throttle {
  /** Asked for every new task, so it must answer from memory. */
  refusal(caller: Principal, waiting: number): Problem | undefined;
}

/** A further reason to turn new tasks away. */
export const AdmissionThrottle = extensionPoint<Throttle>();

/** Decides whether a new task may join the queue, and where. */
@Injectable()
export class Admission implements OnModuleInit {
  private throttles: Throttle[] = [];
  /** As last counted, plus what this process has admitted since. */
  private waiting = new Map<string, number>();
  private total = 0;
  private countedAt = 0;
  private counting: Promise<void> | undefined;

  constructor(
    private readonly db: Database,
    private readonly settings: BacklogSettings,
    private readonly rateLimit: RateLimit,
    private readonly discovery: DiscoveryService,
  ) {}

  onModuleInit(): void {
    this.throttles = AdmissionThrottle.find(this.discovery);
  }

  /**
   * Resolves to the task's priority: how many its caller already has waiting. So everyone's first
   * task goes before anyone's thousandth, and a batch cannot starve a single question.
   */
  async admit(caller: Principal): Promise<number> {
    const limited = await this.rateLimit.count(caller);
    if (limited) throw limited;
    if (this.total >= this.settings.limit || Date.now() - this.countedAt > RECOUNT_MS) {
      await (this.counting ??= this.count().finally(() => (this.counting = undefined)));
    }
    const asker = `${caller.projectId}/${caller.subject}`;
    const waiting = this.waiting.get(asker) ?? 0;
    if (this.total >= this.settings.limit && waiting > 0) {
      const detail = 'Too many tasks are waiting. Send the same request again after Retry-After.';
      throw Problem.tooMany('BACKLOG_FULL', detail, RETRY_AFTER_SECONDS);
    }
    for (const throttle of this.throttles) {
      const refusal = throttle.refusal(caller, waiting);
      if (refusal) throw refusal;
    }
    this.waiting.set(asker, waiting + 1);
    this.total += 1;
    return Math.min(waiting, LAST_PLACE);
  }

  private async count(): Promise<void> {
    const rows = await this.db.rows<{ asker: string; tasks: number }>(sql`
      SELECT project_id || '/' || subject AS asker, count(*) AS tasks
      FROM tasks WHERE status = 'queued' AND purpose = 'live' GROUP BY project_id, subject`);
    this.waiting = new Map(rows.map(({ asker, tasks }) => [asker, tasks]));
    this.total = rows.reduce((sum, { tasks }) => sum + tasks, 0);
    this.countedAt = Date.now();
  }
}
