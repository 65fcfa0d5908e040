import { setMaxListeners } from 'node:events';
import {
  Injectable,
  Logger,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { DelayedError, type Job, Worker } from 'bullmq';
import { within } from '../../common/deadline.js';
import { Periodic } from '../../common/periodic.js';
import { ProcessRole } from '../../common/process-role.js';
import { RedisConnections } from '../../common/redis/redis-connections.js';
import { WorkSettings } from '../../common/work.settings.js';
import { Broker } from './broker.js';
import { ConsumerRegistry } from './consumer-registry.js';
import { Dispatcher } from './dispatcher.js';
import { type Message, Postponed, type QueueName, QUEUES } from './topic.js';

export const QUEUE_PREFIX = 'footnote';
const CONCURRENCY = { evaluations: 4, ingestions: 16, vault: 256, webhooks: 256, news: 64 };
const MAX_BACKOFF_MS = 30_000;
const HAND_BACK_MS = 2000;
const WATCH_EVERY_MS = 2000;
/** A worker counts as stalled after this many consecutive checks find it idle while jobs wait. */
const IDLE_CHECKS = 3;

interface QueueWorker {
  worker: Worker<Message>;
  active: Set<Promise<void>>;
  idleChecks: number;
}

/**
 * The consuming side of BullMQ. It runs one worker for each queue, replaces stalled ones, and
 * drains them at shutdown.
 */
@Injectable()
export class QueueWorkers implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger(QueueWorkers.name);
  private readonly queueWorkers = new Map<QueueName, QueueWorker>();
  private readonly stopping = new AbortController();
  private readonly watchdog = new Periodic(QueueWorkers.name, WATCH_EVERY_MS, () =>
    this.replaceStalled(),
  );

  constructor(
    private readonly role: ProcessRole,
    private readonly settings: WorkSettings,
    private readonly redis: RedisConnections,
    private readonly broker: Broker,
    private readonly consumers: ConsumerRegistry,
    private readonly dispatcher: Dispatcher,
  ) {
    setMaxListeners(0, this.stopping.signal);
  }

  /** Whether this process would take a message now. */
  get areConsuming(): boolean {
    const queueWorkers = [...this.queueWorkers.values()];
    return (
      this.redis.isUp &&
      queueWorkers.length > 0 &&
      queueWorkers.every(({ worker, idleChecks }) => worker.isRunning() && idleChecks < IDLE_CHECKS)
    );
  }

  onApplicationBootstrap(): void {
    if (!this.role.works) return;
    this.consumers.assertOneConsumerPerJob();
    for (const name of QUEUES) this.open(name);
    this.watchdog.start();
  }

  async onModuleDestroy(): Promise<void> {
    void this.watchdog.stop();
    const queueWorkers = [...this.queueWorkers.values()];
    this.queueWorkers.clear();
    const closed = Promise.allSettled(queueWorkers.map(({ worker }) => worker.close()));
    const settled = () => Promise.allSettled(queueWorkers.flatMap(({ active }) => [...active]));
    await within(this.settings.drainMs, settled()).catch(() => undefined);
    this.stopping.abort();
    // Closing a worker waits for Redis, which may be unreachable.
    await within(HAND_BACK_MS, this.redis.isUp ? closed : settled()).catch(() => undefined);
  }

  private open(name: QueueName, idleChecks = 0): void {
    const { leaseMs, concurrency } = this.settings;
    const active = new Set<Promise<void>>();
    const connection = this.redis.open();
    const worker = new Worker<Message>(
      name,
      (job, token) => {
        queueWorker.idleChecks = 0;
        const work = this.dispatcher
          .dispatch(job.data, this.stopping.signal)
          .catch((error: unknown) => delayIfPostponed(job, token, error))
          .finally(() => active.delete(work));
        active.add(work);
        return work;
      },
      {
        connection,
        prefix: QUEUE_PREFIX,
        concurrency: name === 'runs' ? concurrency : CONCURRENCY[name],
        lockDuration: Math.max(leaseMs, 2000),
        stalledInterval: Math.max(leaseMs / 2, 1000),
        // Attempts are counted in Postgres. BullMQ must not fail the jobs that were active when a
        // process crashed.
        maxStalledCount: Number.MAX_SAFE_INTEGER,
        runRetryDelay: 500,
        settings: { backoffStrategy: (tries) => Math.min(125 * 2 ** tries, MAX_BACKOFF_MS) },
      },
    );
    worker.on('error', (error) => this.logger.debug({ msg: 'Queue error', queue: name, error }));
    worker.once('closed', () => connection.disconnect());
    const queueWorker = { worker, active, idleChecks };
    this.queueWorkers.set(name, queueWorker);
  }

  /** After an outage a BullMQ worker can look healthy and take nothing. It is replaced. */
  private async replaceStalled(): Promise<void> {
    for (const [name, queueWorker] of this.queueWorkers) {
      if (!this.redis.isUp || queueWorker.active.size > 0) continue;
      const waiting = await this.broker.queue(name).getJobCountByTypes('waiting', 'prioritized');
      queueWorker.idleChecks =
        waiting > 0 || !queueWorker.worker.isRunning() ? queueWorker.idleChecks + 1 : 0;
      if (
        queueWorker.idleChecks > 0 &&
        queueWorker.idleChecks % IDLE_CHECKS === 0 &&
        this.queueWorkers.has(name)
      ) {
        this.logger.warn({
          msg: 'A queue has work that is not being taken. Reconnecting.',
          queue: name,
        });
        queueWorker.worker.close(true).catch(() => undefined);
        this.open(name, queueWorker.idleChecks);
      }
    }
  }
}

/** A delayed job keeps its priority, and uses none of its attempts. */
async function delayIfPostponed(
  job: Job,
  token: string | undefined,
  error: unknown,
): Promise<never> {
  if (!(error instanceof Postponed)) throw error;
  await job.moveToDelayed(Date.now() + error.delayMs, token);
  throw new DelayedError();
}
