import { readReport } from './submit-report.js';

const read = (input: unknown) => readReport(input, 'grounded-report-v1')?.claims;
const claim = { text: 'It is 5.', quotes: ['The limit is 5.'] };

it.each([
  ['the contract', { claims: [claim] }],
  ['a list encoded twice', { claims: JSON.stringify([claim]) }],
  ['one claim with no list', { claims: claim }],
  ['a list with no object', [claim]],
  ['one quote with no list', { claims: [{ claim: claim.text, quote: claim.quotes[0] }] }],
  ['quotes with offsets', { claims: [{ ...claim, quotes: [{ text: claim.quotes[0], at: {} }] }] }],
])('takes only the text from %s', (_, input) => {
  expect(read(input)).toEqual([{ text: claim.text, quotes: [{ text: claim.quotes[0] }] }]);
});

it.each([{ claims: [] }, { claims: null }])('takes %j as no answer', (input) => {
  expect(read(input)).toEqual([]);
});

it.each([{}, { answer: 'It is 5.' }, { claims: ['It is 5.'] }, { claims: 'It is 5.' }])(
  'takes %j as no report',
  (input) => expect(read(input)).toBeUndefined(),
);

it('cuts short a model that loops', () => {
  const looping = { text: 'x'.repeat(9000), quotes: Array(50).fill('x') };
  expect(read({ claims: Array(500).fill(looping) })).toEqual(
    Array(20).fill({ text: 'x'.repeat(4000), quotes: Array(8).fill({ text: 'x' }) }),
  );
});
