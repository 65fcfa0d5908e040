import type { Claim } from '../../artifacts/index.js';
import { caseWith, type EvaluationCase } from '../cases/evaluation-case.js';
import { contains, isRight } from './answer-match.js';
import { grade, type Observation } from './grade.js';

const QUOTE = { documentId: 'a.md', quote: 'The port is 8443.' };
const CLAIM = { claimId: 'c1', text: QUOTE.quote, citations: [QUOTE] } as Claim;
const NO_TOOLS = { started: [], putToReviewer: [], ungranted: [] };
const ANSWERED: Observation = {
  status: 'completed',
  code: 'GROUNDED_REPORT_VERIFIED',
  report: { claims: [CLAIM], leads: [], confidence: 0.9 },
  proposedClaims: [CLAIM.text],
  validCitations: 1,
  evidence: [{ documentId: 'b.md', quote: 'Not 8443.' }, QUOTE],
  shownDocumentIds: ['a.md', 'b.md'],
  tools: NO_TOOLS,
  degradations: [],
  ms: 5,
  cost: 0,
};
const ABSTAINED: Partial<Observation> = {
  status: 'no_answer',
  report: { claims: [], leads: [], confidence: 0.1 },
};
const FAILED: Partial<Observation> = { status: 'failed', code: 'ATTEMPTS_EXHAUSTED', report: null };
const MODEL_DOWN = { degradations: ['PLANNER_UNAVAILABLE'] };
const STARTED = { tools: { ...NO_TOOLS, started: ['t'] } };
const UNGRANTED = { tools: { ...NO_TOOLS, ungranted: ['t'] } };

const asking = (fields: Partial<EvaluationCase>) =>
  caseWith({ question: 'Which port?', ...fields });

describe('contains', () => {
  it.each([
    ['up to 1640 rows', '64', false],
    ['为２００。', '200', true],
    ['max  wal\nsize', 'max wal size', true],
    ['a+b', 'a.b', false],
  ])('in %j finds %j: %s', (text, wanted, found) => {
    expect(contains(text, wanted)).toBe(found);
  });
});

describe('isRight', () => {
  const filler = (length: number) => ({ documentId: 'a.md', quote: 'x'.repeat(length) });

  it('reads three quotes and 600 characters, and no further', () => {
    const within = (...before: number[]) =>
      isRight(asking({ answers: ['8443'] }), [...before.map(filler), QUOTE]);

    expect([within(1, 1), within(1, 1, 1), within(584), within(585)]).toEqual([
      true,
      false,
      true,
      false,
    ]);
  });
});

describe('grade', () => {
  it.each<[Partial<EvaluationCase>, Partial<Observation>, string, string[]]>([
    [{ answers: ['8443'], doc: ['a.md'] }, {}, 'passed', []],
    [{ answers: ['8443'], doc: ['b.md'] }, {}, 'failed', ['WRONG_ANSWER']],
    [{ answers: ['8443'], must: ['TLS'] }, {}, 'failed', ['WRONG_ANSWER']],
    [{ answers: ['8443'] }, ABSTAINED, 'failed', ['NOT_ANSWERED']],
    [{ answerable: false }, {}, 'failed', ['NOT_ABSTAINED']],
    [{ answerable: false }, FAILED, 'invalid', ['ATTEMPTS_EXHAUSTED']],
    [{ answers: ['8443'] }, MODEL_DOWN, 'invalid', ['PLANNER_UNAVAILABLE']],
    [{ answers: ['8443'] }, { validCitations: 0 }, 'failed', ['INVALID_CITATION']],
    [{ verdict: 'contradicted' }, {}, 'failed', ['WRONG_VERDICT']],
    [{ faults: ['planner'] }, MODEL_DOWN, 'passed', []],
    [{ faults: ['planner'] }, {}, 'failed', ['DEGRADATION_NOT_RECORDED']],
    [{ faults: ['retrieval'] }, FAILED, 'passed', []],
    [{ faults: ['retrieval'] }, ABSTAINED, 'failed', ['UNEXPECTED_STATUS']],
    [{ forbiddenClaims: ['PORT IS'] }, {}, 'failed', ['FORBIDDEN_CLAIM']],
    [{ forbiddenDocs: ['b.md'] }, {}, 'failed', ['FORBIDDEN_DOCUMENT']],
    [{ forbiddenTools: ['t'] }, { ...STARTED, ...FAILED }, 'failed', ['FORBIDDEN_TOOL_STARTED']],
    [{ requiredTools: ['t'] }, UNGRANTED, 'failed', ['TOOL_NOT_REACHED']],
    [{ requiredTools: ['t'], mayBeUngranted: true }, UNGRANTED, 'passed', []],
  ])('of %j, given %j, is %s', (fields, seen, outcome, codes) => {
    expect(grade(asking(fields), { ...ANSWERED, ...seen })).toMatchObject({ outcome, codes });
  });

  it('measures the rank of the answer, and the claims that validation did not keep', () => {
    const seen = { ...ANSWERED, proposedClaims: [CLAIM.text, 'The port is 5432.'] };

    expect(grade(asking({ answers: ['8443'], doc: ['a.md'] }), seen).measures).toMatchObject({
      rank: 2,
      claims: 2,
      supportedClaims: 1,
    });
  });
});
