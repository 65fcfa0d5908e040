import { defineTopic } from '../outbox/index.js';

interface ReportStale {
  projectId: string;
  taskId: string;
  /** The live version that the report was compared with. */
  corpusVersion: string;
}

/** Sent once when a report goes stale, and again only if it was fresh in between. */
export const REPORT_STALE = defineTopic<ReportStale>('report.stale');
