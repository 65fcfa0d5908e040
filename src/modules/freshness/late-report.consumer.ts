import { sql, type Transaction } from '../../common/database/index.js';
import { isLiveVersion } from '../corpus/index.js';
import {
  type Consumer,
  defineTopic,
  envelope,
  type Message,
  Outbox,
  OutboxConsumer,
} from '../outbox/index.js';
import { CommitObserver } from '../runner/index.js';
import type { Task } from '../tasks/index.js';
import { StaleReportMarker } from './stale-report-marker.js';

interface LateReport {
  projectId: string;
  taskId: string;
}

const REPORT_LATE = defineTopic<LateReport>('report.late');

/**
 * Reviews reports that commit after a newer corpus version went live, which that version's review
 * has missed.
 */
@OutboxConsumer()
@CommitObserver()
export class LateReportConsumer implements Consumer<LateReport> {
  readonly topic = REPORT_LATE;

  constructor(
    private readonly outbox: Outbox,
    private readonly marks: StaleReportMarker,
  ) {}

  /**
   * Sends a message for each late report. A version's review waits for terminal commits in
   * progress, so every report gets either that review or this one.
   */
  async committing(tx: Transaction, ended: Task[]): Promise<void> {
    const answered = ended.filter(({ status }) => status === 'completed');
    const pins = answered.flatMap(({ id, projectId, corpora }) =>
      corpora.map((corpus) => ({ id, projectId, ...corpus })),
    );
    if (pins.length === 0) return;
    const late = await tx.rows<{ id: string }>(sql`
      SELECT id
      FROM json_to_recordset(${JSON.stringify(pins)}) AS pin (id text, "projectId" text, scope text, version text)
      WHERE NOT ${isLiveVersion(sql`pin."projectId"`, sql`pin.scope`, sql`pin.version`)}`);
    await this.outbox.sendAll(
      tx,
      answered
        .filter((task) => late.some(({ id }) => id === task.id))
        .map(({ id, projectId, traceparent }) =>
          envelope(REPORT_LATE, { projectId, taskId: id }, { traceparent }),
        ),
    );
  }

  consume({ payload: { projectId, taskId } }: Message<LateReport>): Promise<void> {
    return this.marks.review(projectId, [taskId]);
  }
}
