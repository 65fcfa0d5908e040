import { sha256 } from '../../common/hashing.js';
import { assertResolves, openReport } from './report-check.js';

const OWNER = { taskId: 'task-1', runId: 'run-1', corpusVersion: 'v1' };
const QUOTE = '🙂 Port 7420.';
const CITATION = {
  scope: 's',
  documentId: 'a.md',
  documentVersion: 'd1',
  chunkId: 'd1-0',
  startOffset: 3,
  endOffset: 15,
  quoteSha256: sha256(QUOTE),
  quote: QUOTE,
  prefix: '',
  suffix: '',
  title: 'A',
  headings: [],
  startLine: 1,
  endLine: 1,
  page: null,
  url: null,
};
const REPORT = {
  schemaVersion: 1,
  ...OWNER,
  status: 'answered',
  question: 'Which port?',
  answer: QUOTE,
  confidence: 0.9,
  reason: null,
  claims: [{ claimId: 'c1', text: QUOTE, citations: [CITATION] }],
  retrievalEvidence: { mode: 'sparse', candidateChunkIds: [], selectedChunkIds: [] },
  leads: [],
  degradations: [],
  limitations: [],
};

function open(change, hash) {
  const bytes = Buffer.from(JSON.stringify({ ...REPORT, ...change }));
  return openReport(bytes, hash ?? sha256(bytes), OWNER);
}

describe('checking a report', () => {
  it('opens one that holds', () => {
    expect(open({})).toEqual(REPORT);
    expect(() => assertResolves(CITATION, QUOTE)).not.toThrow();
  });

  it('refuses other bytes than were hashed', () => {
    expect(() => open({}, sha256('other'))).toThrow('does not match its hash');
  });

  it.each([
    [{ taskId: 'task-2' }, 'another taskId'],
    [{ runId: 'run-2' }, 'another runId'],
    [{ corpusVersion: 'v2' }, 'another corpusVersion'],
    [{ claims: [{ claimId: 'c1', text: 'Unsupported.', citations: [] }] }, 'schema'],
    [{ claims: [] }, 'if, and only if'],
    [{ status: 'no_answer', answer: null }, 'if, and only if'],
  ])('refuses %j', (change, fault) => {
    expect(() => open(change)).toThrow(fault);
  });

  it.each([
    ['other text', {}, '🙂 Port 7421.'],
    ['a missing document', {}, undefined],
    ['offsets in UTF-16 units', { endOffset: 16 }, QUOTE],
    ['another hash', { quoteSha256: sha256('') }, QUOTE],
  ])('refuses a citation with %s', (_, change, found) => {
    expect(() => assertResolves({ ...CITATION, ...change }, found)).toThrow('not the stored text');
  });
});
