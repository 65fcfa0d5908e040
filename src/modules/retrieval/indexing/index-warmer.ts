import { Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { ProcessRole } from '../../../common/process-role.js';
import { CORPUS_PUBLISHED, CorpusPins, type CorpusPublished } from '../../corpus/index.js';
import { type Consumer, type Message, OutboxConsumer } from '../../outbox/index.js';
import { IndexCache } from './index-cache.js';

/** Builds indexes ahead of the first question. It only saves time: a question builds what it lacks. */
@OutboxConsumer()
export class IndexWarmer
  implements Consumer<CorpusPublished>, OnApplicationBootstrap, OnModuleDestroy
{
  readonly topic = CORPUS_PUBLISHED;
  private readonly logger = new Logger(IndexWarmer.name);
  /** The newest version of each scope that waits its turn, so a burst of uploads builds once. */
  private readonly waiting = new Map<string, Omit<CorpusPublished, 'previousVersion'>>();
  private isWarming = false;
  private isStopping = false;

  constructor(
    private readonly cache: IndexCache,
    private readonly pins: CorpusPins,
    private readonly role: ProcessRole,
  ) {}

  onApplicationBootstrap(): void {
    if (this.role.works) this.warmLiveScopes().catch((error: unknown) => this.report(error));
  }

  onModuleDestroy(): void {
    this.isStopping = true;
  }

  consume({ payload }: Message<CorpusPublished>): Promise<void> {
    this.waiting.set(`${payload.projectId}/${payload.scope}`, payload);
    if (!this.isWarming) void this.warmWaiting();
    return Promise.resolve();
  }

  /** The most recently published first, leaving room for whichever scopes are really asked. */
  private async warmLiveScopes(): Promise<void> {
    for (const corpus of await this.pins.everyLive()) {
      if (this.isStopping || this.cache.isHalfFull) return;
      await this.cache.get(corpus.projectId, corpus);
    }
  }

  private async warmWaiting(): Promise<void> {
    this.isWarming = true;
    for (const [key, corpus] of this.waiting) {
      if (this.isStopping) break;
      this.waiting.delete(key);
      await this.cache.get(corpus.projectId, corpus).catch((error: unknown) => this.report(error));
    }
    this.isWarming = false;
  }

  private report(error: unknown): void {
    if (!this.isStopping) this.logger.warn({ err: error }, 'An index could not be built ahead');
  }
}
