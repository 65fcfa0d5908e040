import { closes, isNewText } from './closing-rule.js';

const FOUND = { wasRatedUnhelpful: false, confidence: 0.9, quotesNewText: false, isAsAsked: true };

describe('a retrial', () => {
  it.each([
    [{}, true],
    [{ confidence: 0.49, quotesNewText: true }, false],
    [{ wasRatedUnhelpful: true }, false],
    [{ wasRatedUnhelpful: true, quotesNewText: true }, true],
    [{ isAsAsked: false }, false],
    [{ isAsAsked: false, quotesNewText: true }, true],
  ])('with %j closes a question: %s', (change, expected) => {
    expect(closes({ ...FOUND, ...change })).toBe(expected);
  });

  it('takes an edit for new text, and new line breaks for none', () => {
    const known = ['# Leases\n\nA lease lasts\n15 seconds.'];
    expect(isNewText('A lease lasts 15 seconds.', known)).toBe(false);
    expect(isNewText('A lease lasts 45 seconds.', known)).toBe(true);
  });
});
