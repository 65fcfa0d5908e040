import { Injectable } from '@nestjs/common';
import { Database } from '../../../common/database/index.js';
import {
  distinctDocuments,
  type Report,
  ReportReader,
  unavailable,
} from '../../artifacts/index.js';
import type { Principal } from '../../auth/index.js';
import { DocumentAccess } from '../../corpus/index.js';
import { type RunRow, type Task, TaskRows } from '../../tasks/index.js';
import { Journal } from '../../tools/index.js';
import type { Recording } from './recorded-script.js';

/**
 * Reads a task's runs, journal and report, for a reader who may still see every document that the
 * task was shown.
 */
@Injectable()
export class RecordingReader {
  constructor(
    private readonly db: Database,
    private readonly tasks: TaskRows,
    private readonly journal: Journal,
    private readonly access: DocumentAccess,
    private readonly reports: ReportReader,
  ) {}

  async read(task: Task, reader: Principal): Promise<Recording & { runs: RunRow[] }> {
    const runs = await this.tasks.runs([task.id]);
    const journal = await this.journal.read(this.db, task.id);
    const shownDocuments = distinctDocuments([
      ...runs.flatMap((run) => run.shownDocuments),
      ...(journal?.shownDocuments ?? []),
    ]);
    const withdrawn = await this.access.withdrawn(this.db, reader, shownDocuments);
    if (withdrawn.length > 0) throw unavailable('withdrawn');
    return { task, runs, journal, shownDocuments, trace: runs.flatMap(({ trace }) => trace) };
  }

  /** Resolves to null for a task with no report. */
  async readReport(
    { id, projectId, artifactSha256 }: Task,
    reader: Principal,
  ): Promise<Report | null> {
    if (!artifactSha256) return null;
    const ref = { projectId, taskId: id, sha256: artifactSha256 };
    const reading = (await this.reports.read(reader, [ref])).get(id) ?? { state: 'damaged' };
    if (reading.state !== 'available') throw unavailable(reading.state);
    return reading.report;
  }
}
