import {
  Injectable,
  Logger,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { Database } from '../../../common/database/index.js';
import { ProcessRole } from '../../../common/process-role.js';
import { BuiltInModels, ModelFailure } from '../../models/index.js';
import {
  embeddersOf,
  type EmbeddingModel,
  isBuiltIn,
  type ModelConfiguration,
} from '../../policy/index.js';
import { ChunkEmbedder } from './chunk-embedder.js';
import { DocumentLanguages } from './document-languages.js';
import {
  EmbeddingBacklog,
  type EmbeddingJob,
  type JobOutcome,
  LANGUAGES,
  LEASE_MS,
} from './embedding-backlog.js';
import { spaceOf } from './embedding-space.js';
import { ModelFetcher } from './model-fetcher.js';
import { WantedModels } from './wanted-models.js';

/** A large scope gives way after this long, so that it holds up no other. */
const TURN_MS = 5000;

/**
 * Works off the embedding backlog. That can take hours, so messages and scans only wake it: what
 * is left to do is always read from Postgres.
 */
@Injectable()
export class EmbeddingLoop implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger(EmbeddingLoop.name);
  private readonly stopping = new AbortController();
  private running: Promise<void> | undefined;
  private woken = false;
  private readonly turnListeners: (() => void)[] = [];

  constructor(
    private readonly db: Database,
    private readonly role: ProcessRole,
    private readonly wanted: WantedModels,
    private readonly builtIn: BuiltInModels,
    private readonly fetcher: ModelFetcher,
    private readonly backlog: EmbeddingBacklog,
    private readonly languages: DocumentLanguages,
    private readonly embedder: ChunkEmbedder,
  ) {}

  onApplicationBootstrap(): void {
    this.wake();
  }

  wake(): void {
    if (!this.role.works) return;
    this.woken = true;
    this.running ??= this.run().finally(() => (this.running = undefined));
  }

  /** `listener` hears whenever this process may have stored vectors. */
  afterEachTurn(listener: () => void): void {
    this.turnListeners.push(listener);
  }

  /** Starts on the built-in models that documents need, and embeds once they are there. */
  async fetchModels(releases: ModelConfiguration[]): Promise<void> {
    this.fetcher.fetch(releases, await this.languages.inUse(), () => this.wake());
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

  /** A dearer embedder gets its turn only once the cheaper ones have nothing more to do. */
  private async pass(): Promise<void> {
    const wanted = await this.wanted.list();
    if (this.builtIn.enabled && wanted.some(({ builtIn }) => builtIn.length > 0)) {
      await this.eachJob(LANGUAGES, (job) => this.findLanguages(job));
      await this.fetchModels(wanted);
    }
    const embedders = wanted.flatMap((models) => embeddersOf(models));
    for (const [space, model] of new Map(embedders.map((each) => [spaceOf(each), each]))) {
      if (isBuiltIn(model) && this.builtIn.status(model).state !== 'ready') continue;
      const hasMore = await this.eachJob(space, (job) => this.embed(job, model)).catch(
        (error: unknown) => this.report(error),
      );
      if (hasMore) {
        this.wake();
        return;
      }
    }
  }

  /** Resolves to whether some job was cut short, and can go on at once. */
  private async eachJob(space: string, work: (job: EmbeddingJob) => Promise<Turn>) {
    let hasMore = false;
    for (const job of await this.backlog.jobs(space)) {
      if (!(await this.db.statement((tx) => this.backlog.lease(tx, job)))) continue;
      const turn = await this.underLease(job, work);
      // Whatever was published meanwhile woke a worker that found the lease taken.
      this.woken ||= turn.complete;
      hasMore ||= turn.hasMore === true;
      for (const listener of this.turnListeners) listener();
    }
    return hasMore;
  }

  private async underLease(job: EmbeddingJob, work: (job: EmbeddingJob) => Promise<Turn>) {
    const renewal = setInterval(() => {
      this.db
        .statement((tx) => this.backlog.renew(tx, job))
        .catch((error: unknown) => this.report(error));
    }, LEASE_MS / 3);
    let turn: Turn = { complete: false };
    try {
      turn = await work(job);
      return turn;
    } catch (error) {
      if (error instanceof ModelFailure) turn.problem = error.message;
      throw error;
    } finally {
      clearInterval(renewal);
      await this.db.statement((tx) => this.backlog.release(tx, job, turn));
    }
  }

  private async findLanguages(job: EmbeddingJob): Promise<Turn> {
    await this.languages.detect(job.projectId, await this.backlog.withoutLanguage(job));
    return { complete: true };
  }

  private async embed(job: EmbeddingJob, model: EmbeddingModel): Promise<Turn> {
    const lacking = await this.backlog.withoutVectors(job, model);
    const refs = lacking.filter(({ isCovered }) => isCovered);
    const limits = { signal: this.stopping.signal, until: performance.now() + TURN_MS };
    const { hasMore, refused } = await this.embedder.embed(job.projectId, refs, model, limits);
    return {
      complete: !hasMore && refused === 0 && refs.length === lacking.length,
      hasMore,
      ...(refused > 0 && !hasMore && { problem: `${model.model} fails on some passages.` }),
    };
  }

  /** The model's client has logged its own failures. The next scan tries again. */
  private report(error: unknown): void {
    if (error instanceof ModelFailure || this.stopping.signal.aborted) return;
    this.logger.warn({ msg: 'Embedding was interrupted and will resume', error });
  }
}

interface Turn extends JobOutcome {
  hasMore?: boolean;
}
