import { setTimeout as sleep } from 'node:timers/promises';
import {
  Injectable,
  Logger,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { within } from '../../../../common/deadline.js';
import { ProcessRole } from '../../../../common/process-role.js';
import { EmbeddingLoop } from '../../dense/embedding-loop.js';
import { SearchUnavailable } from '../../search-unavailable.js';
import { ClusterSettings } from '../cluster.settings.js';
import { ClusterBacklog } from './cluster-backlog.js';
import { ClusterRepair } from './cluster-repair.js';
import { ClusterWriter } from './cluster-writer.js';
import { finishAll } from './finish-all.js';

const RETRY_MS = 1000;
/** A batch that is cut short is claimed again by another process. */
const STOP_WITHIN_MS = 2000;

/**
 * `repair` also compares the cluster with Postgres, and `partial-vectors` does not wait for a
 * document's last vector.
 */
type Extra = 'repair' | 'partial-vectors';

/**
 * Works through the cluster's backlog. Messages, scans and waiting questions only wake it, and what
 * is left to do is always read from Postgres. Any number of processes can feed at once.
 */
@Injectable()
export class ClusterFeeder implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger(ClusterFeeder.name);
  private readonly stopping = new AbortController();
  private extras = new Set<Extra>();
  /** Spaces that a question has asked for, which may be those of a release that no longer serves. */
  private readonly requestedSpaces = new Set<string>();
  private running: Promise<void> | undefined;
  private woken = false;
  private lastProblem: string | undefined;

  constructor(
    private readonly settings: ClusterSettings,
    private readonly role: ProcessRole,
    private readonly embedding: EmbeddingLoop,
    private readonly backlog: ClusterBacklog,
    private readonly writer: ClusterWriter,
    private readonly repair: ClusterRepair,
  ) {}

  onApplicationBootstrap(): void {
    this.embedding.afterEachTurn(() => this.wake());
    if (this.role.works) this.wake('repair');
  }

  wake(extra?: Extra): void {
    if (!this.settings.isEnabled) return;
    if (extra) this.extras.add(extra);
    this.woken = true;
    this.running ??= this.run().finally(() => (this.running = undefined));
  }

  requestSpace(space: string): void {
    this.requestedSpaces.add(space);
    this.wake();
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    if (this.running) await within(STOP_WITHIN_MS, this.running).catch(() => undefined);
  }

  private async run(): Promise<void> {
    const { signal } = this.stopping;
    while (this.woken && !signal.aborted) {
      const { extras } = this;
      [this.woken, this.extras] = [false, new Set()];
      try {
        await this.takeTurn(extras);
        if (this.lastProblem) this.logger.log('The search cluster is being fed again.');
        this.lastProblem = undefined;
      } catch (error) {
        this.report(error);
        // The cluster may come back with less than it had.
        this.wake('repair');
        await sleep(RETRY_MS, undefined, { signal }).catch(() => undefined);
      }
    }
  }

  /** A write that fails holds up no repair, since that is what deletes erased documents. */
  private async takeTurn(extras: Set<Extra>): Promise<void> {
    try {
      await finishAll([this.writeWords(), this.writeVectors(extras.has('partial-vectors'))]);
    } finally {
      if (extras.has('repair')) await this.repairAndLog();
    }
  }

  private async repairAndLog(): Promise<void> {
    for (const { resource, detail } of await this.repair.pass()) {
      this.logger.log({ msg: detail, index: resource });
      // What was damaged is to be written again, and what is left of it deleted.
      this.wake('repair');
    }
  }

  private async writeWords(): Promise<void> {
    const batch = await this.backlog.nextWords();
    if (batch.length === 0) return;
    await this.writer.writeWords(batch);
    this.wake();
  }

  /** One batch for each space. */
  private async writeVectors(evenPartly: boolean): Promise<void> {
    const spaces = new Set([...(await this.backlog.wantedSpaces()), ...this.requestedSpaces]);
    const write = async (space: string) => {
      const batch = await this.backlog.nextVectors(space, evenPartly);
      if (batch.length === 0) {
        this.requestedSpaces.delete(space);
        return;
      }
      await this.writer.writeVectors(space, batch);
      this.wake();
    };
    await finishAll([...spaces].map(write));
  }

  /** An outage is logged once, not at every try. */
  private report(error: unknown): void {
    const problem = error instanceof SearchUnavailable ? error.reason : String(error);
    if (problem === this.lastProblem || this.stopping.signal.aborted) return;
    this.lastProblem = problem;
    const cause = error instanceof SearchUnavailable ? { reason: problem } : { error };
    this.logger.warn({
      msg: 'The search cluster could not be fed, and will be tried again',
      ...cause,
    });
  }
}
