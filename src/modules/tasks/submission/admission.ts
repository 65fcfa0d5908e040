import { Injectable, type OnModuleInit } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { Database, sql } from '../../../common/database/index.js';
import { extensionPoint } from '../../../common/extension-point.js';
import { Problem } from '../../../common/problem.js';
import { callerKey, isVisitor, type Principal, RateLimiter } from '../../auth/index.js';
import { Backlog, type CallerBacklog } from './backlog.js';
import { BacklogSettings } from './backlog.settings.js';

const RECOUNT_MS = 250;
const RETRY_AFTER_SECONDS = 5;

interface Throttle {
  /** Asked for every new task, so it must answer from memory. */
  refusal(caller: Principal, waiting: number): Problem | undefined;
}

/** Lets another module refuse new tasks. */
export const AdmissionThrottle = extensionPoint<Throttle>();

export interface Quota {
  /** Counts a request before it is validated or queued. Throws if the caller is over the limit. */
  countTry(caller: Principal): Promise<void>;
  /** Charges the quota for a valid request. Throws if the caller is over the limit. */
  charge(caller: Principal): Promise<void>;
}

/** A limit on how many tasks a caller may make. */
export const AdmissionQuota = extensionPoint<Quota>();

/** Decides whether a new task may join the queue, and where. */
@Injectable()
export class Admission implements OnModuleInit {
  private throttles: Throttle[] = [];
  private quotas: Quota[] = [];
  private backlog = new Backlog();
  private countedAt = 0;
  private counting: Promise<void> | undefined;

  constructor(
    private readonly db: Database,
    private readonly settings: BacklogSettings,
    private readonly rateLimit: RateLimiter,
    private readonly discovery: DiscoveryService,
  ) {}

  onModuleInit(): void {
    this.throttles = AdmissionThrottle.find(this.discovery);
    this.quotas = AdmissionQuota.find(this.discovery);
  }

  /** Resolves to the task's queue priority, or throws the refusal. */
  async admit(caller: Principal): Promise<number> {
    // The guard has counted a visitor's request.
    const limited = !isVisitor(caller) && (await this.rateLimit.count(caller));
    if (limited) throw limited;
    for (const quota of this.quotas) await quota.countTry(caller);
    if (this.isFull || Date.now() - this.countedAt > RECOUNT_MS) {
      await (this.counting ??= this.count().finally(() => (this.counting = undefined)));
    }
    const asker = callerKey(caller);
    const waiting = this.backlog.waitingOf(asker);
    if (this.isFull && waiting > 0) {
      const detail = 'Too many tasks are waiting. Send the same request again after Retry-After.';
      throw Problem.tooMany('BACKLOG_FULL', detail, RETRY_AFTER_SECONDS);
    }
    for (const throttle of this.throttles) {
      const refusal = throttle.refusal(caller, waiting);
      if (refusal) throw refusal;
    }
    return this.backlog.join(asker);
  }

  async charge(caller: Principal): Promise<void> {
    for (const quota of this.quotas) await quota.charge(caller);
  }

  private get isFull(): boolean {
    return this.backlog.total >= this.settings.limit;
  }

  /** Only first runs count toward priorities, since a task that is queued again goes first. */
  private async count(): Promise<void> {
    const callers = await this.db.rows<CallerBacklog>(sql`
      SELECT project_id || '/' || coalesce(caller->>'widgetId', caller->>'credentialId') AS asker, count(*) AS tasks,
        coalesce(min(turn) FILTER (WHERE attempt = 0), 0) AS first_turn,
        coalesce(max(turn) FILTER (WHERE attempt = 0), 0) AS last_turn
      FROM tasks WHERE status = 'queued' AND purpose = 'live' GROUP BY asker`);
    this.backlog = new Backlog(callers);
    this.countedAt = Date.now();
  }
}
