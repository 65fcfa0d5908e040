// The fields of each file that the verifier relies on. These shapes belong to the bundle's version
// and are separate from the service's own types, because a bundle must still verify after those
// have changed.
import { PAYLOAD, payloadReader } from './payload.js';

const text = { type: 'string' };
const textOrNull = { ...text, nullable: true };
const count = { type: 'integer', minimum: 0 };
const list = (items: object) => ({ type: 'array', items });
const record = (properties: Record<string, object>) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
});

export interface TaskRecord {
  taskId: string;
  status: string;
  version: number;
  terminalCode: string;
  runId: string | null;
  releaseId: string;
  corpusVersion: string;
  corpora: { scope: string }[];
  reportSha256: string | null;
  endedAt: string;
}

export interface EventRecord {
  type: string;
  data: {
    taskId: string;
    version: number;
    status: string;
    runId?: string;
    artifactSha256?: string;
  };
  payloadSha256: string;
}

export interface RunRecord {
  runId: string;
  releaseId: string;
  policyBundleId: string;
  corpusVersion: string;
}

export interface ReleaseRecord {
  releaseId: string;
  policyBundleId: string;
  policyBundle: object;
  abridged: boolean;
  decision: { decisionId: string; status: string } | null;
}

export interface CitationRecord {
  scope: string;
  documentId: string;
  documentVersion: string;
  startOffset: number;
  endOffset: number;
  quote: string;
  quoteSha256: string;
  prefix: string;
  suffix: string;
  url?: string | null;
  ocr?: unknown;
}

export interface ReportRecord {
  taskId: string;
  runId: string;
  corpusVersion: string;
  status: string;
  question: string;
  answer: string | null;
  answerMarkdown?: unknown;
  claims: { claimId: string; text: string; citations: CitationRecord[] }[];
  leads: CitationRecord[];
}

const citation = record({
  scope: text,
  documentId: text,
  documentVersion: text,
  startOffset: count,
  endOffset: count,
  quote: { ...text, minLength: 1 },
  quoteSha256: text,
  prefix: text,
  suffix: text,
});

export const readBundleVersion = payloadReader<{ bundleVersion: number }>(
  PAYLOAD.task,
  record({ bundleVersion: count }),
);

export const readTask = payloadReader<TaskRecord>(
  PAYLOAD.task,
  record({
    taskId: text,
    status: text,
    version: count,
    terminalCode: text,
    runId: textOrNull,
    releaseId: text,
    corpusVersion: text,
    corpora: list(record({ scope: text })),
    reportSha256: textOrNull,
    endedAt: text,
  }),
);

export const readRequest = payloadReader<{ question: string }>(
  PAYLOAD.request,
  record({ question: text }),
);

export const readEvents = payloadReader<EventRecord[]>(
  PAYLOAD.events,
  list(
    record({
      type: text,
      data: record({ taskId: text, version: count, status: text }),
      payloadSha256: text,
    }),
  ),
);

export const readRuns = payloadReader<RunRecord[]>(
  PAYLOAD.runs,
  list(record({ runId: text, releaseId: text, policyBundleId: text, corpusVersion: text })),
);

export const readReleases = payloadReader<ReleaseRecord[]>(
  PAYLOAD.releases,
  list(
    record({
      releaseId: text,
      policyBundleId: text,
      policyBundle: record({}),
      abridged: { type: 'boolean' },
      decision: { ...record({ decisionId: text, status: text }), nullable: true },
    }),
  ),
);

export const readReport = payloadReader<ReportRecord>(
  PAYLOAD.report,
  record({
    taskId: text,
    runId: text,
    corpusVersion: text,
    status: text,
    question: text,
    answer: textOrNull,
    claims: list(record({ claimId: text, text, citations: list(citation) })),
    leads: list(citation),
  }),
);
