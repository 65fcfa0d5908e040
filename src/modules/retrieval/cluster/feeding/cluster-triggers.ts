import { CORPUS_PUBLISHED, DOCUMENT_ERASED } from '../../../corpus/index.js';
import { type Consumer, OutboxConsumer } from '../../../outbox/index.js';
import { ClusterFeeder } from './cluster-feeder.js';

@OutboxConsumer()
export class FeedOnPublication implements Consumer {
  readonly topic = CORPUS_PUBLISHED;

  constructor(private readonly feeder: ClusterFeeder) {}

  consume(): Promise<void> {
    this.feeder.wake();
    return Promise.resolve();
  }
}

/** No search finds an erased document in the meantime, so a cluster that is down delays no purge. */
@OutboxConsumer()
export class RepairOnErasure implements Consumer {
  readonly topic = DOCUMENT_ERASED;

  constructor(private readonly feeder: ClusterFeeder) {}

  consume(): Promise<void> {
    this.feeder.wake('repair');
    return Promise.resolve();
  }
}
