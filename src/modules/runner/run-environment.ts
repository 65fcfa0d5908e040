import {
  type Planner,
  PlannerUnavailable,
  ScriptedPlanner,
  type ToolOutcome,
} from '../planners/index.js';
import { type Grantee, granteeOf } from '../policy/index.js';
import type { ModelReplies } from '../retrieval/index.js';
import type { Task, TaskScript } from '../tasks/index.js';
import { EMPTY_ENTRY, type JournalEntry } from '../tools/index.js';
import { RunInterrupted } from './run-failure.js';

/** A planner, or the rule-based one for the task's format, which needs no model and no budget. */
export type PlannerChoice = Planner | 'rule-based';

/**
 * What a run uses for its planner, searches, tools and approvals. An ordinary run uses the real
 * ones. In an evaluation or a replay, the task's script replaces some of them.
 */
export interface RunEnvironment {
  /** False in an evaluation or a replay, which simulates side effects and is shown no saved notes. */
  readonly live: boolean;
  /** Whether the run does without the release's built-in models. */
  readonly byWords: boolean;
  /** Whether a dependency fails on purpose. Such a failure needs no warning and no backoff. */
  readonly injectsFaults: boolean;
  /** Whose grants the policy gate applies to tool calls. */
  readonly grantee: Grantee;
  /** The task whose reviewers' decisions apply to this run. */
  readonly reviewedTaskId: string;
  /** Rewrites of the question to use in place of a model's. */
  readonly recordedRewrites: string[] | undefined;
  /** The planner for a step, given the one that the release configures. */
  plannerAt(step: number, configured: PlannerChoice): PlannerChoice;
  /** Throws if search is meant to be down. */
  assertSearchIsUp(): void;
  recordedSearch(querySha256: string): ModelReplies | undefined;
  recordedApproval(step: number): boolean | undefined;
  recordedOutcome(step: number): ToolOutcome | undefined;
  /** The journal entry to start from, given the one that earlier runs left. */
  startingEntry(journaled: JournalEntry | undefined): JournalEntry | undefined;
}

export function environmentOf(task: Task): RunEnvironment {
  const real = realEnvironment(task);
  return task.script ? scriptedEnvironment(task.script, real) : real;
}

function realEnvironment({ id, purpose, caller, request }: Task): RunEnvironment {
  return {
    live: purpose === 'live',
    byWords: false,
    injectsFaults: false,
    grantee: granteeOf(caller, request.corpusScope),
    reviewedTaskId: id,
    recordedRewrites: undefined,
    plannerAt: (_step, configured) => configured,
    assertSearchIsUp: () => undefined,
    recordedSearch: () => undefined,
    recordedApproval: () => undefined,
    recordedOutcome: () => undefined,
    startingEntry: (journaled) => journaled,
  };
}

function scriptedEnvironment(script: TaskScript, real: RunEnvironment): RunEnvironment {
  const { proposals, faults, documents, replayOf } = script;
  return {
    live: real.live,
    byWords: script.byWords ?? false,
    injectsFaults: faults !== undefined,
    grantee: script.grantee ?? real.grantee,
    reviewedTaskId: replayOf?.taskId ?? real.reviewedTaskId,
    recordedRewrites: proposals && (script.rewrites ?? []),
    plannerAt(step, configured) {
      if (script.withoutModel && !proposals?.[step]) return 'rule-based';
      if (faults?.includes('planner')) throw new PlannerUnavailable('The script says so.');
      return proposals ? new ScriptedPlanner(proposals) : configured;
    },
    assertSearchIsUp() {
      if (faults?.includes('retrieval')) throw new RunInterrupted('DEPENDENCY_UNAVAILABLE');
    },
    recordedSearch: (querySha256) => script.searches?.[querySha256],
    recordedApproval: (step) => replayOf?.approvedSteps.includes(step),
    recordedOutcome: (step) => script.outcomes?.[step],
    // A script may quote its documents, so they count as shown and its text is purged with them.
    startingEntry(journaled) {
      if (!documents) return journaled;
      const entry = journaled ?? { ...EMPTY_ENTRY, review: replayOf?.review ?? null };
      return { ...entry, shownDocuments: [...entry.shownDocuments, ...documents] };
    },
  };
}
