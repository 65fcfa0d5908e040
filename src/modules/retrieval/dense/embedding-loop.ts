import {
  Injectable,
  Logger,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { Database } from '../../../common/database/index.js';
import { Periodic } from '../../../common/periodic.js';
import { ProcessRole } from '../../../common/process-role.js';
import { BuiltInModels, ModelFailure } from '../../models/index.js';
import {
  embeddersOf,
  type EmbeddingModel,
  isBuiltIn,
  type ModelConfiguration,
} from '../../policy/index.js';
import { ChunkEmbedder } from './chunk-embedder.js';
import {
  EmbeddingBacklog,
  type EmbeddingJob,
  type JobOutcome,
  LANGUAGES,
} from './embedding-backlog.js';
import { EmbeddingLeases } from './embedding-leases.js';
import { spaceOf } from './embedding-space.js';
import { ModelPreparation } from './model-preparation.js';
import { WantedModels } from './wanted-models.js';

/** A worker moves on to the next scope after this long, so that a large one delays no other. */
const TURN_MS = 5000;
const JOIN_CHECK_MS = 2000;

interface Turn extends JobOutcome {
  /** Whether another turn could get further at once. */
  hasMore?: boolean;
  /** Other workers had leased all the work. A problem that they recorded must stay. */
  wasIdle?: boolean;
}

/**
 * Works through the embedding backlog. That can take hours, so messages and scans only wake the
 * loop, and what is left to do is always read from Postgres. A message wakes one worker, and the
 * others join in when they see its leases.
 */
@Injectable()
export class EmbeddingLoop implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger(EmbeddingLoop.name);
  private readonly stopping = new AbortController();
  private readonly joinCheck = new Periodic(EmbeddingLoop.name, JOIN_CHECK_MS, () =>
    this.joinOthers(),
  );
  private running: Promise<void> | undefined;
  private woken = false;
  private readonly turnListeners: (() => void)[] = [];

  constructor(
    private readonly db: Database,
    private readonly role: ProcessRole,
    private readonly wanted: WantedModels,
    private readonly builtIn: BuiltInModels,
    private readonly preparation: ModelPreparation,
    private readonly backlog: EmbeddingBacklog,
    private readonly leases: EmbeddingLeases,
    private readonly embedder: ChunkEmbedder,
  ) {}

  onApplicationBootstrap(): void {
    if (this.role.works) this.joinCheck.start();
    this.wake();
  }

  wake(): void {
    if (!this.role.works) return;
    this.woken = true;
    this.running ??= this.run().finally(() => (this.running = undefined));
  }

  /** `listener` is called whenever this process may have stored vectors. */
  afterEachTurn(listener: () => void): void {
    this.turnListeners.push(listener);
  }

  /** Has the built-in models fetched, and wakes the loop as each becomes ready. */
  fetchModels(releases: ModelConfiguration[]): Promise<void> {
    return this.preparation.fetchModels(releases, () => this.wake());
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await Promise.all([this.joinCheck.stop(), this.running]);
  }

  /** An outage of Postgres is logged elsewhere. */
  private async joinOthers(): Promise<void> {
    if (!this.running && (await this.leases.anyExist().catch(() => false))) this.wake();
  }

  private async run(): Promise<void> {
    while (this.woken && !this.stopping.signal.aborted) {
      this.woken = false;
      await this.pass().catch((error: unknown) => this.report(error));
    }
  }

  /** Embedders run in order of cost: a slower one starts only when the faster ones have nothing to do. */
  private async pass(): Promise<void> {
    await this.leases.deleteExpired();
    const wanted = await this.wanted.list();
    if (this.preparation.isNeededFor(wanted)) {
      await this.eachJob(LANGUAGES, (job) => this.preparation.detectLanguages(job));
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

  /** Gives each scope one turn. Resolves to whether any of them has more to do at once. */
  private async eachJob(space: string, work: (job: EmbeddingJob) => Promise<Turn>) {
    let hasMore = false;
    for (const job of await this.backlog.jobs(space)) {
      const turn = await this.takeTurn(job, work);
      // A version may have been published meanwhile, and have woken a worker that found it leased.
      this.woken ||= turn.complete;
      hasMore ||= turn.hasMore === true;
      for (const listener of this.turnListeners) listener();
    }
    return hasMore;
  }

  private async takeTurn(job: EmbeddingJob, work: (job: EmbeddingJob) => Promise<Turn>) {
    await this.db.statement((tx) => this.backlog.start(tx, job));
    let turn: Turn = { complete: false };
    try {
      turn = await work(job);
      return turn;
    } catch (error) {
      if (error instanceof ModelFailure) turn.problem = error.message;
      throw error;
    } finally {
      if (!turn.wasIdle) await this.db.statement((tx) => this.backlog.record(tx, job, turn));
    }
  }

  private async embed(job: EmbeddingJob, model: EmbeddingModel): Promise<Turn> {
    const missing = await this.backlog.withoutVectors(job, model);
    const refs = missing.filter(({ isCovered }) => isCovered);
    const { stored, refused, leasedElsewhere, timedOut } = await this.embedder.embed(
      { projectId: job.projectId, model, signal: this.stopping.signal },
      refs,
      performance.now() + TURN_MS,
    );
    // Two workers may each have skipped the other's last batch, so both look again.
    const hasMore = timedOut || (leasedElsewhere > 0 && stored > 0);
    return {
      complete: !timedOut && refused + leasedElsewhere === 0 && refs.length === missing.length,
      hasMore,
      wasIdle: leasedElsewhere > 0 && stored + refused === 0,
      ...(refused > 0 && !hasMore && { problem: `${model.model} fails on some passages.` }),
    };
  }

  /** The model's client has logged its own failures. The next scan tries again. */
  private report(error: unknown): void {
    if (error instanceof ModelFailure || this.stopping.signal.aborted) return;
    this.logger.warn({ msg: 'Embedding was interrupted and will resume', error });
  }
}
