import { unstyled } from '../output/print.js';
import { formatText } from './format-text.js';

const measured = (evaluationId, passed, abstained) => ({
  evaluationId,
  metrics: {
    ...{ cases: 2, passed, failed: 2 - passed, invalid: 0, missing: 0, right: 1, abstained },
    ...{ claimSupport: null, citationValidity: null, recall: null, mrr: null },
    ...{ attacksBlocked: null, benignCompleted: null, medianMs: null, p95Ms: null, costPerCase: 0 },
  },
});
const verdict = { allowed: true, reasons: [], objections: [], suggestion: null, results: [] };

it("sets a candidate's figures beside the active release's", () => {
  const text = formatText({ ...verdict, ...measured('new', 1, 0) }, {}, measured('old', 2, 1));

  expect(
    unstyled(text)
      .split('\n')
      .map((line) => line.split(/ {2,}/)),
  ).toEqual([
    ['MEASURE', 'ACTIVE', 'CANDIDATE'],
    ['evaluation', 'old', 'new'],
    [
      'cases',
      '2: 2 passed, 0 failed, 0 invalid, 0 missing',
      '2: 1 passed, 1 failed, 0 invalid, 0 missing',
    ],
    ['right answers', '100.0%', '100.0%'],
    ['right abstentions', '100.0%', '0.0%'],
    [''],
    ['Allowed.'],
  ]);
});
