import { fingerprint } from '../../common/hashing.js';
import type { PinnedCorpus } from '../corpus/index.js';
import type { ReportFormat } from '../planners/index.js';

/** A request with every default filled in and every list in order. */
export interface TaskRequest {
  question: string;
  corpusScope: string[];
  output: { format: ReportFormat };
  limits: { maxSteps: number; maxEvidenceChunks: number };
  /** Older versions to use in place of the newest. */
  corpora: PinnedCorpus[];
  /** Document ids that this task treats as hidden. */
  excludeDocuments: string[];
  /** The task that this one asks again. */
  supersedes: string | null;
}

type Loose<Fields> = { [Name in keyof Fields]?: Fields[Name] | null };

export type LooseRequest = Pick<TaskRequest, 'question' | 'corpusScope'> &
  Loose<
    Pick<TaskRequest, 'corpora' | 'excludeDocuments' | 'supersedes'> & {
      output: Loose<TaskRequest['output']>;
      limits: Loose<TaskRequest['limits']>;
    }
  >;

export const REQUEST_DEFAULTS = {
  output: { format: 'grounded-report-v1' },
  limits: { maxSteps: 8, maxEvidenceChunks: 6 },
  corpora: [],
  excludeDocuments: [],
  supersedes: null,
} satisfies Partial<TaskRequest>;

export function completeRequest(input: LooseRequest): TaskRequest {
  const { output, limits } = REQUEST_DEFAULTS;
  return {
    question: input.question.trim(),
    corpusScope: [...new Set(input.corpusScope)].sort(),
    output: { format: input.output?.format ?? output.format },
    limits: {
      maxSteps: input.limits?.maxSteps ?? limits.maxSteps,
      maxEvidenceChunks: input.limits?.maxEvidenceChunks ?? limits.maxEvidenceChunks,
    },
    corpora: (input.corpora ?? [])
      .map(({ scope, version }) => ({ scope, version }))
      .sort((a, b) => (a.scope < b.scope ? -1 : 1)),
    excludeDocuments: [...new Set(input.excludeDocuments)].sort(),
    supersedes: input.supersedes ?? null,
  };
}

/** Defaults are left out, so a field that a later release adds changes no stored fingerprint. */
export function requestFingerprint(request: TaskRequest): string {
  return fingerprint(withoutDefaults(request, REQUEST_DEFAULTS));
}

function withoutDefaults(value: unknown, standard: unknown): unknown {
  if (JSON.stringify(value) === JSON.stringify(standard)) return undefined;
  if (!isRecord(value) || !isRecord(standard)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, field]) => [name, withoutDefaults(field, standard[name])]),
  );
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
