import { Injectable } from '@nestjs/common';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { CORPUS_PUBLISHED } from '../../corpus/index.js';
import { type Consumer, OutboxConsumer } from '../../outbox/index.js';
import { RELEASE_CHANGED } from '../../policy/index.js';
import { EmbeddingLoop } from './embedding-loop.js';

@Injectable()
abstract class EmbeddingTrigger {
  constructor(protected readonly loop: EmbeddingLoop) {}

  consume(): Promise<void> {
    this.loop.wake();
    return Promise.resolve();
  }
}

@OutboxConsumer()
export class EmbedOnPublication extends EmbeddingTrigger implements Consumer {
  readonly topic = CORPUS_PUBLISHED;
}

@OutboxConsumer()
export class EmbedOnRelease extends EmbeddingTrigger implements Consumer {
  readonly topic = RELEASE_CHANGED;
}

/** Resumes after a crash, or once the embedding server is back. */
@ScheduledScan()
export class EmbeddingBacklogScan extends EmbeddingTrigger implements Scan {
  readonly name = 'embedding-backlog';
  readonly everyMs = 10_000;

  async pass(): Promise<Finding[]> {
    await this.consume();
    return [];
  }
}
