import { canonicalJson } from '../../../common/hashing.js';
import type { DocumentRef } from '../../corpus/index.js';
import type { Proposal } from '../../planners/index.js';
import type { Release } from '../../policy/index.js';
import type { ModelReplies } from '../../retrieval/index.js';
import type { Task, TaskScript, TraceEntry } from '../../tasks/index.js';
import type { JournalEntry } from '../../tools/index.js';

/** The stored record of a finished task, from which it can be replayed. */
export interface Recording {
  task: Pick<Task, 'id' | 'status'>;
  /** Undefined for a task that used no model and no tool. */
  journal: JournalEntry | undefined;
  /** The trace entries of all the task's runs. */
  trace: TraceEntry[];
  shownDocuments: DocumentRef[];
}

/**
 * Whether two releases would send the same requests to the same models, so that replies recorded
 * under one are valid for the other.
 */
export function haveSamePlanner(first: Release, second: Release): boolean {
  const planning = ({ models, bundle }: Release) =>
    canonicalJson([models, bundle.planner, bundle.minConfidence]);
  return planning(first) === planning(second);
}

/** Makes the script that plays back what models and tools replied, and what reviewers allowed. */
export function recordedScript({ task, journal, trace, shownDocuments }: Recording): TaskScript {
  const steps = journal?.steps ?? [];
  const calls: Proposal[] = steps.map(({ call }) => call);
  // Recorded replies cost nothing, so a replay would not exhaust its budget where the task did.
  const ranOut = task.status === 'no_answer' && trace.some(({ step }) => step === 'budget');
  const report = journal?.report ?? (ranOut ? { kind: 'report', claims: [] } : null);
  const wasPutToReviewer = (index: number) =>
    trace.some(({ verdict, call }) => verdict === 'confirm' && call === index);
  return {
    proposals: report ? [...calls, report] : calls,
    withoutModel: true,
    outcomes: steps.flatMap(({ outcome }) => outcome ?? []),
    rewrites: journal?.rewrites,
    searches: searchesIn(trace),
    documents: shownDocuments,
    replayOf: {
      taskId: task.id,
      approvedSteps: steps.flatMap(({ outcome }, index) =>
        outcome && wasPutToReviewer(index) ? [index] : [],
      ),
      review: journal?.review ?? null,
    },
  };
}

/**
 * Collects the models' replies by query. The later of two equal searches is kept, since the report
 * came from the last run.
 */
function searchesIn(trace: TraceEntry[]): Record<string, ModelReplies> {
  return Object.fromEntries(
    trace
      .filter(({ step }) => step === 'search-models')
      .map(({ querySha256, replies }) => [querySha256 as string, replies as ModelReplies]),
  );
}
