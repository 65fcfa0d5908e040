import { Ajv } from 'ajv';
import type { Report } from './report.js';

const string = { type: 'string' };
const count = { type: 'integer', minimum: 0 };
const listOf = (items: object, minItems = 0) => ({ type: 'array', items, minItems });
const orNull = ({ type }: { type: string }) => ({ type, nullable: true });

/** Further properties are allowed: a later release may add some within this schema version. */
const objectOf = (properties: Record<string, object>) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
});

const citation = objectOf({
  scope: string,
  documentId: string,
  documentVersion: string,
  chunkId: string,
  startOffset: count,
  endOffset: count,
  quoteSha256: { ...string, pattern: '^[0-9a-f]{64}$' },
  quote: { ...string, minLength: 1 },
  prefix: string,
  suffix: string,
  title: string,
  headings: listOf(string),
  startLine: count,
  endLine: count,
  page: orNull(count),
  url: orNull(string),
});

export const fitsReportSchema = new Ajv().compile<Report>(
  objectOf({
    schemaVersion: { const: 1 },
    taskId: string,
    runId: string,
    corpusVersion: string,
    status: { enum: ['answered', 'no_answer'] },
    question: string,
    answer: orNull(string),
    confidence: { type: 'number', minimum: 0, maximum: 1 },
    reason: orNull(string),
    claims: listOf(objectOf({ claimId: string, text: string, citations: listOf(citation, 1) })),
    retrievalEvidence: objectOf({
      mode: string,
      candidateChunkIds: listOf(string),
      selectedChunkIds: listOf(string),
    }),
    leads: listOf(citation),
    degradations: listOf(string),
    limitations: listOf(string),
  }),
);
