import { shouldClose, isNewText } from './closing-rule.js';

const FOUND = {
  wasRatedUnhelpful: false,
  confidence: 0.9,
  quotesNewText: false,
  matchesLiveRun: true,
};

describe('a recheck', () => {
  it.each([
    [{}, true],
    [{ confidence: 0.49, quotesNewText: true }, false],
    [{ wasRatedUnhelpful: true }, false],
    [{ wasRatedUnhelpful: true, quotesNewText: true }, true],
    [{ matchesLiveRun: false }, false],
    [{ matchesLiveRun: false, quotesNewText: true }, true],
  ])('with %j closes a question: %s', (change, expected) => {
    expect(shouldClose({ ...FOUND, ...change })).toBe(expected);
  });

  it('counts an edit as new text, and not new line breaks', () => {
    const known = ['# Leases\n\nA lease lasts\n15 seconds.'];
    expect(isNewText('A lease lasts 15 seconds.', known)).toBe(false);
    expect(isNewText('A lease lasts 45 seconds.', known)).toBe(true);
  });
});
