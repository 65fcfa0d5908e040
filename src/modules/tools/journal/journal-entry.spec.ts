import { withCall, withOutcome, withoutText } from './journal-entry.js';

const blank = { steps: [], spend: { steps: 2 }, review: null };
const call = (input) => ({ kind: 'tool', tool: 'tickets.open', input }) as const;

describe('a journal entry', () => {
  it('takes any input as JSON would store it', () => {
    const [step] = withCall(
      blank,
      call({ lone: '\ud800', spelt: '\\ud800', pair: '😀', huge: Infinity }),
    ).steps;
    expect(step.call.input).toEqual({ lone: '\ufffd', spelt: '\\ud800', pair: '😀', huge: null });
  });

  it('knows one call however its keys are ordered', () => {
    const { steps } = withCall(withCall(blank, call({ a: 1, b: 2 })), call({ b: 2, a: 1 }));
    expect(steps[0].callSha256).toBe(steps[1].callSha256);
  });

  it('keeps no text once purged, not even of an outcome that arrives later', () => {
    const said = { status: 'succeeded', output: 'secret' } as const;
    const made = withOutcome(withCall(blank, call({ title: 'secret' })), 0, said);
    const entry = {
      ...withCall(made, call({ title: 'secret too' })),
      review: { comment: 'secret' },
    };

    const purged = withOutcome(withoutText(entry), 1, said);

    expect(JSON.stringify(purged)).not.toContain('secret');
    expect(purged.spend).toEqual({ steps: 2 });
    expect(purged.steps).toMatchObject(
      entry.steps.map(({ callSha256 }) => ({ callSha256, outcome: { status: 'succeeded' } })),
    );
  });
});
