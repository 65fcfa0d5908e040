import fc from 'fast-check';
import type { TaskHistory, TaskStatus } from '../../tasks/index.js';
import type { SloRule } from '../entities/slo-rule.entity.js';
import { classify, SLIS } from './classify.js';

const RULE = {
  actionableWithinSeconds: 10,
  autonomousWithinSeconds: 60,
  excludedCodes: ['FORBIDDEN'],
} as SloRule;
const LATER = 1e9;

type Step = [second: number, status: TaskStatus, code?: string];

function task(...steps: Step[]): Pick<TaskHistory, 'purpose' | 'events'> {
  const events = steps.map(([second, status, code = null], index) => ({
    version: index + 1,
    status,
    code,
    at: second * 1000,
  }));
  return {
    purpose: 'live',
    events: [{ version: 0, status: 'queued', code: null, at: 0 }, ...events],
  };
}

it.each<[string, Step[], string, string]>([
  ['is answered', [[1, 'completed']], 'good', 'good'],
  ['has no answer', [[1, 'no_answer']], 'good', 'good'],
  ['is answered at the deadline', [[10, 'completed']], 'good', 'good'],
  ['is answered late', [[11, 'completed']], 'bad', 'good'],
  ['fails', [[1, 'failed', 'ATTEMPTS_EXHAUSTED']], 'bad', 'bad'],
  ['fails with an excluded code', [[1, 'failed', 'FORBIDDEN']], 'excluded', 'excluded'],
  ['is cancelled', [[1, 'cancelled']], 'excluded', 'excluded'],
  ['is cancelled once it is late', [[11, 'cancelled']], 'bad', 'excluded'],
  ['needs a person', [[1, 'needs_human']], 'good', 'bad'],
  ['never ends', [[1, 'running']], 'bad', 'bad'],
])('classifies a task that %s', (_name, steps, ...outcomes) => {
  expect(SLIS.map((sli) => classify(sli, task(...steps), RULE, LATER)?.outcome)).toEqual(outcomes);
});

it('holds a handoff against autonomy, although the task then completes', () => {
  const helped = task([1, 'needs_human', 'NO_EVIDENCE'], [2, 'queued'], [3, 'completed']);
  expect(classify('autonomous', helped, RULE, LATER)).toEqual({
    outcome: 'bad',
    reason: 'NO_EVIDENCE',
    eventVersion: 1,
    decidedAt: 1000,
  });
});

it('waits until the deadline has passed, and dates the verdict from it', () => {
  const stuck = task([1, 'running']);
  expect(classify('actionable', stuck, RULE, 10_000)).toBeUndefined();
  expect(classify('actionable', stuck, RULE, 10_001)).toEqual({
    outcome: 'bad',
    reason: 'DEADLINE_MISSED',
    eventVersion: 1,
    decidedAt: 10_000,
  });
});

it.each(['evaluation', 'replay'] as const)('excludes a task made for %s', (purpose) => {
  expect(classify('actionable', { ...task([1, 'failed']), purpose }, RULE, LATER)).toMatchObject({
    outcome: 'excluded',
    reason: 'NOT_LIVE',
  });
});

it('never changes a verdict once it has given one', () => {
  const status = fc.constantFrom<TaskStatus>(
    ...(['queued', 'running', 'needs_human', 'cancelling', 'completed', 'failed'] as const),
  );
  const steps = fc
    .array(fc.tuple(fc.nat(80), status), { maxLength: 6 })
    .map((list) => list.sort(([one], [other]) => one - other));
  fc.assert(
    fc.property(steps, fc.nat(90), fc.constantFrom(...SLIS), (all, second, sli) => {
      const early = classify(sli, task(...all.filter(([at]) => at <= second)), RULE, second * 1000);
      fc.pre(early !== undefined);
      expect(classify(sli, task(...all), RULE, LATER)).toEqual(early);
    }),
    { seed: 7 },
  );
});
