import fc from 'fast-check';
import { advance, allows, isTerminal, STATUSES, TRANSITIONS } from './task-state-machine.js';

const NEW_TASK = {
  status: 'queued',
  stage: 'queued',
  version: 0,
  attempt: 0,
  failedAttempts: 0,
  lostLeases: 0,
  completedSteps: 0,
  cancelRequested: false,
  terminalCode: null,
  artifactSha256: null,
};
const DETAILS = {
  runId: 'run-1',
  stage: 'planning',
  code: 'WHY',
  usesAttempt: true,
  artifact: { sha256: 'abc', bytes: 3 },
};

/** The states that a task goes through when it makes every move that is allowed. */
function walk(kinds) {
  const states = [NEW_TASK];
  for (const kind of kinds)
    if (allows(states.at(-1), kind)) states.push(advance(states.at(-1), { ...DETAILS, kind }));
  return states;
}

const anyWalk = fc
  .array(fc.constantFrom(...Object.keys(TRANSITIONS)), { minLength: 20, maxLength: 60 })
  .map(walk);
const expectAlways = (rule) => fc.assert(fc.property(anyWalk, rule), { seed: 1, numRuns: 300 });

describe('the task state machine', () => {
  it('reaches every state, and leaves every one that is not terminal', () => {
    const transitions = Object.values(TRANSITIONS);
    expect(new Set(transitions.map(({ to }) => to))).toEqual(new Set(STATUSES));
    expect(new Set(transitions.flatMap(({ from }) => from))).toEqual(
      new Set(STATUSES.filter((status) => !isTerminal(status))),
    );
  });

  it('numbers versions without a gap', () => {
    expectAlways((states) =>
      expect(states.map(({ version }) => version)).toEqual([...states.keys()]),
    );
  });

  it('has a terminal code exactly when terminal, and an artifact exactly when reported', () => {
    expectAlways((states) => {
      for (const { status, terminalCode, artifactSha256 } of states) {
        expect([terminalCode !== null, artifactSha256 !== null]).toEqual([
          isTerminal(status),
          ['completed', 'no_answer'].includes(status),
        ]);
      }
    });
  });

  it('never runs, completes or fails once a cancel has been requested', () => {
    expectAlways((states) => {
      for (const { status } of states.filter(({ cancelRequested }) => cancelRequested)) {
        expect(['cancelling', 'needs_human', 'cancelled']).toContain(status);
      }
    });
  });

  it('refuses a move that the table does not have', () => {
    expect(() => advance(NEW_TASK, { ...DETAILS, kind: 'complete' })).toThrow(
      'A task that is queued cannot complete.',
    );
  });
});
