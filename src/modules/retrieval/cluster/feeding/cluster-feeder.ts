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
        // Writing comes first, so that an index that cannot be repaired stops no other.
        if (await this.writeSome(extras.has('partial-vectors'))) this.woken = true;
        if (extras.has('repair')) await this.repairAndLog();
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

  private async repairAndLog(): Promise<void> {
    for (const { resource, detail } of await this.repair.pass()) {
      this.logger.log({ msg: detail, index: resource });
      // What was damaged is to be written again, and what is left of it deleted.
      this.wake('repair');
    }
  }

  /** Words come first, since no question is answered without them. False if nothing was left. */
  private async writeSome(evenPartly: boolean): Promise<boolean> {
    const documents = await this.backlog.nextWords();
    if (documents.length > 0) {
      await this.writer.writeWords(documents);
      return true;
    }
    let hasWritten = false;
    for (const space of await this.backlog.wantedSpaces()) {
      const embedded = await this.backlog.nextVectors(space, evenPartly);
      if (embedded.length > 0) await this.writer.writeVectors(space, embedded);
      hasWritten ||= embedded.length > 0;
    }
    return hasWritten;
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
