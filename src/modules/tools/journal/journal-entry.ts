import { fingerprint } from '../../../common/hashing.js';
import type { DocumentRef, Span } from '../../corpus/index.js';
import type { ReportProposal, ToolCall, ToolOutcome } from '../../planners/index.js';
import type { Spend } from '../../policy/index.js';

export interface JournalStep {
  call: ToolCall;
  /** Outlives the input, which is purged with the documents that it may quote. */
  callSha256: string;
  /** Null while the call waits for an approval, is under way, or has an unknown effect. */
  outcome: ToolOutcome | null;
  purged?: true;
}

interface PassageRef extends DocumentRef {
  chunkId: string;
  span: Span;
}

/** All that a later run of the task needs in order to go on. A step's number is its index. */
export interface JournalEntry {
  steps: JournalStep[];
  report: ReportProposal | null;
  spend: Spend;
  passages: PassageRef[];
  /** A model's rewrites of the question. */
  rewrites?: string[];
  /** Every document that the text in this entry may come from. */
  shownDocuments: DocumentRef[];
  /** Set when a reviewer asked for more evidence, with what they wrote. */
  review: { comment: string | null } | null;
}

const WITHDRAWN: ToolOutcome = {
  status: 'refused',
  code: 'EVIDENCE_WITHDRAWN',
  message: 'A document behind this call may no longer be read.',
};

/** The call is taken as it will be stored, so that the gate judges exactly what is later sent. */
export function withCall(entry: JournalEntry, proposed: ToolCall): JournalEntry {
  const json = JSON.stringify({ tool: proposed.tool, input: proposed.input ?? null });
  const request = JSON.parse(withoutLoneSurrogates(json)) as Omit<ToolCall, 'kind'>;
  const call: ToolCall = { kind: 'tool', ...request };
  const step = { call, callSha256: fingerprint(request), outcome: null };
  return { ...entry, steps: [...entry.steps, step] };
}

/** `JSON.stringify` escapes a surrogate only if it stands alone. */
function withoutLoneSurrogates(json: string): string {
  return json.replace(/\\(?:(ud[89a-f]..)|.)/g, (escape, lone?: string) =>
    lone ? '\ufffd' : escape,
  );
}

export function withOutcome(
  entry: JournalEntry,
  index: number,
  outcome: ToolOutcome,
): JournalEntry {
  const settle = (step: JournalStep) =>
    step.purged ? purgedStep({ ...step, outcome }) : { ...step, outcome };
  return { ...entry, steps: entry.steps.map((step, at) => (at === index ? settle(step) : step)) };
}

/** Keeps what was done and spent, so that nothing is done twice, and none of the text. */
export function withoutText(entry: JournalEntry): JournalEntry {
  return {
    steps: entry.steps.map(purgedStep),
    report: null,
    spend: entry.spend,
    passages: [],
    shownDocuments: [],
    review: entry.review && { comment: null },
  };
}

function purgedStep({ call, callSha256, outcome }: JournalStep): JournalStep {
  return {
    call: { ...call, input: {} },
    callSha256,
    outcome: outcome?.status === 'succeeded' ? { ...outcome, output: null } : WITHDRAWN,
    purged: true,
  };
}
