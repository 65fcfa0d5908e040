import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '../../../common/database/index.js';
import { ProcessRole } from '../../../common/process-role.js';
import { ModelFailure } from '../../models/index.js';
import type { EmbeddingEndpoint } from '../../policy/index.js';
import { ChunkEmbedder } from './chunk-embedder.js';
import { EmbeddingBacklog, type EmbeddingJob, LEASE_MS } from './embedding-backlog.js';
import { WantedSpaces } from './wanted-spaces.js';

/** A large scope gives way after this many documents, so that it holds up no other. */
const DOCUMENTS_PER_TURN = 200;

/**
 * Works off the embedding backlog. That can take hours, so messages and scans only wake it: what
 * is left to do is always read from Postgres.
 */
@Injectable()
export class EmbeddingLoop implements OnModuleDestroy {
  private readonly logger = new Logger(EmbeddingLoop.name);
  private readonly stopping = new AbortController();
  private running: Promise<void> | undefined;
  private woken = false;

  constructor(
    private readonly db: Database,
    private readonly role: ProcessRole,
    private readonly spaces: WantedSpaces,
    private readonly backlog: EmbeddingBacklog,
    private readonly embedder: ChunkEmbedder,
  ) {}

  wake(): void {
    if (!this.role.works) return;
    this.woken = true;
    this.running ??= this.run().finally(() => (this.running = undefined));
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  private async run(): Promise<void> {
    while (this.woken && !this.stopping.signal.aborted) {
      this.woken = false;
      await this.pass().catch((error: unknown) => this.report(error));
    }
  }

  private async pass(): Promise<void> {
    for (const [space, endpoint] of await this.spaces.list()) {
      try {
        for (const job of await this.backlog.jobs(space)) await this.work(job, endpoint);
      } catch (error) {
        this.report(error);
      }
    }
  }

  private async work(job: EmbeddingJob, endpoint: EmbeddingEndpoint): Promise<void> {
    if (!(await this.db.statement((tx) => this.backlog.lease(tx, job)))) return;
    const renewal = setInterval(() => {
      this.db
        .statement((tx) => this.backlog.renew(tx, job))
        .catch((error: unknown) => this.report(error));
    }, LEASE_MS / 3);
    let complete = false;
    try {
      const lacking = await this.backlog.documents(job);
      const turn = lacking.slice(0, DOCUMENTS_PER_TURN);
      const embedded = await this.embedder.embed(
        job.projectId,
        turn,
        endpoint,
        this.stopping.signal,
      );
      complete = embedded && turn.length === lacking.length;
      // Whatever was published meanwhile woke a worker that found the lease taken.
      this.woken ||= complete || (await this.backlog.documents(job)).length < lacking.length;
    } finally {
      clearInterval(renewal);
      await this.db.statement((tx) => this.backlog.release(tx, job, complete));
    }
  }

  /** The model's client has logged its own failures. The next scan tries again. */
  private report(error: unknown): void {
    if (error instanceof ModelFailure || this.stopping.signal.aborted) return;
    this.logger.warn({ msg: 'Embedding was interrupted and will resume', error });
  }
}
