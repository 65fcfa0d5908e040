import { Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { ProcessRole } from '../../../common/process-role.js';
import { CORPUS_PUBLISHED, CorpusPins, type CorpusPublished } from '../../corpus/index.js';
import { type Consumer, type Message, OutboxConsumer } from '../../outbox/index.js';
import { ClusterSettings } from '../cluster/cluster.settings.js';
import { IndexCache } from './index-cache.js';
import { StoredSegments } from './stored-segments.js';

type LiveCorpus = Omit<CorpusPublished, 'previousVersion'>;

/**
 * Readies indexes ahead of the first question, and stores them for the next start. It only saves
 * time: a question builds what it lacks.
 */
@OutboxConsumer()
export class IndexWarmer
  implements Consumer<CorpusPublished>, OnApplicationBootstrap, OnModuleDestroy
{
  readonly topic = CORPUS_PUBLISHED;
  private readonly logger = new Logger(IndexWarmer.name);
  /** The newest version of each scope that waits its turn, so a burst of uploads builds once. */
  private readonly waiting = new Map<string, LiveCorpus>();
  private readonly storing = new Set<Promise<void>>();
  private isWarming = false;
  private isStopping = false;

  constructor(
    private readonly cache: IndexCache,
    private readonly stored: StoredSegments,
    private readonly pins: CorpusPins,
    private readonly role: ProcessRole,
    private readonly cluster: ClusterSettings,
  ) {}

  onApplicationBootstrap(): void {
    if (!this.role.works || this.cluster.isEnabled) return;
    this.warmLiveScopes().catch((error: unknown) => this.report(error));
  }

  /** Waiting for an index to be stored takes a second, and saves the next start many. */
  async onModuleDestroy(): Promise<void> {
    this.isStopping = true;
    await Promise.all(this.storing);
  }

  consume({ payload }: Message<CorpusPublished>): Promise<void> {
    if (this.cluster.isEnabled) return Promise.resolve();
    this.waiting.set(`${payload.projectId}/${payload.scope}`, payload);
    if (!this.isWarming) void this.warmWaiting();
    return Promise.resolve();
  }

  /** The most recently published first, leaving room for whichever scopes are really asked. */
  private async warmLiveScopes(): Promise<void> {
    for (const corpus of await this.pins.allLiveVersions()) {
      if (this.isStopping || this.cache.isHalfFull) return;
      await this.warm(corpus);
    }
  }

  private async warmWaiting(): Promise<void> {
    this.isWarming = true;
    for (const [key, corpus] of this.waiting) {
      if (this.isStopping) break;
      this.waiting.delete(key);
      await this.warm(corpus);
    }
    this.isWarming = false;
  }

  private async warm({ projectId, scope, version }: LiveCorpus): Promise<void> {
    const corpus = { scope, version };
    const parts = await this.cache
      .get(projectId, corpus)
      .catch((error: unknown) => this.report(error));
    if (!parts || this.isStopping) return;
    const storing = this.stored
      .replace(projectId, corpus, parts)
      .catch((error: unknown) => this.report(error));
    this.storing.add(storing);
    await storing;
    this.storing.delete(storing);
  }

  private report(error: unknown): undefined {
    if (!this.isStopping) this.logger.warn({ msg: 'An index could not be readied ahead', error });
  }
}
