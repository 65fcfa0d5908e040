import { type Conversation, escapeControlTokens, wrapInTag } from '../../models/index.js';
import { blocksAt, clip, ownersOf, type Passage } from '../../retrieval/index.js';
import type { PlannerTurn } from '../planner.js';
import { functionName } from './function-names.js';
import { LAST_STEP, instructionsFor } from './instructions.js';
import { submitReportFor } from './submit-report.js';

const MAX_RESULT_LENGTH = 8000;
const MAX_OWNER_LENGTH = 1000;

/** Built afresh for each step, so a resumed run needs no transcript. */
export function conversationFor(turn: PlannerTurn, passages: Passage[]): Conversation {
  const { format, question, earlier = [], history, tools, notes = [] } = turn;
  const last = turn.stepsLeft <= 1;
  const offered = (last ? [] : tools).map(({ name, description, inputSchema }) => ({
    name: functionName(name),
    description,
    parameters: inputSchema,
  }));
  return {
    instructions: instructionsFor(format, earlier.length > 0),
    request: [
      ...(passages.length > 0 ? passages.map(shown) : ['No passage has been found.']),
      ...notes.map((note) => wrapInTag('note', note)),
      ...earlier.map((asked) => wrapInTag('earlier-question', asked)),
      wrapInTag(format === 'claim-check-v1' ? 'statement' : 'question', question),
      ...(last ? [LAST_STEP] : []),
    ].join('\n\n'),
    steps: history.map(({ call, outcome }) => ({
      call: { name: functionName(call.tool), input: call.input },
      result: escapeControlTokens(JSON.stringify(outcome).slice(0, MAX_RESULT_LENGTH)),
    })),
    functions: [submitReportFor(format), ...offered],
  };
}

/** For a model with a small context: the best passages, and the latest that it asked for. */
export function fewerPassages(passages: Passage[], turn: PlannerTurn): Passage[] {
  const keep = Math.floor(passages.length / 2);
  const latest = turn.history.length > 0 ? Math.floor(keep / 2) : 0;
  return [...passages.slice(0, keep - latest), ...passages.slice(passages.length - latest)];
}

/**
 * A passage as it is written, so that a quote can be exact, after the term, header or lead-in that
 * it is read with. Text in no block, such as a comment, is not evidence and is left out.
 */
function shown(passage: Passage): string {
  const { chunkId, document, span } = passage;
  const blocks = blocksAt(passage);
  const [first] = blocks;
  const owners = (first ? ownersOf(document, first) : []).map(({ start, end }) => ({
    start,
    end: Math.min(end, start + MAX_OWNER_LENGTH),
  }));
  const lines = [...owners, ...blocks.map((block) => clip(block, span))].map(({ start, end }) =>
    document.text.slice(start, end),
  );
  const headings = (first && document.sections[first.section]?.headings) ?? [];
  return wrapInTag('passage', lines.join('\n'), {
    chunkId,
    document: document.documentId,
    section: headings.join(' > '),
    product: document.labels?.product ?? '',
    version: document.labels?.version ?? '',
  });
}
