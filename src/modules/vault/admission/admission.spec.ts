import { sha256 } from '../../../common/hashing.js';
import { Admission } from './admission.js';

const TOKEN = `ghp_${sha256('token').slice(0, 36)}`;
const ref = (name) => ({ scope: 'docs', documentId: `${name}.md`, documentVersion: `v-${name}` });
const document = (name, text = `Text of ${name}。`) => ({ ...ref(name), text });
const report = (fields = {}) =>
  Buffer.from(
    JSON.stringify({
      schemaVersion: 1,
      taskId: 'task-1',
      runId: 'run-1',
      status: 'answered',
      question: 'Why?',
      answer: 'Because.',
      claims: [{ text: 'Because.', citations: [ref('a'), ref('a')] }],
      leads: [],
      ...fields,
    }),
  );
const judge = (bytes, documents = [document('a')]) =>
  new Admission().judge('task-1', bytes, documents);

describe('Admission', () => {
  it('admits a report with each quoted document once, and no other', () => {
    expect(judge(report(), [document('unquoted', TOKEN), document('a')])).toEqual({
      admitted: true,
      report: { sha256: sha256(report()), bytes: report().length },
      runId: 'run-1',
      state: 'completed',
      sources: [{ ...document('a'), sha256: sha256('Text of a。'), bytes: 12 }],
    });
  });

  it('admits a report with no answer, with the documents of its leads', () => {
    const bytes = report({ status: 'no_answer', answer: null, claims: [], leads: [ref('a')] });
    expect(judge(bytes)).toMatchObject({ state: 'no_answer', sources: [ref('a')] });
  });

  it.each([
    ['bytes that are not JSON', Buffer.from([0xff, 0])],
    ['null', Buffer.from('null')],
    ['a draft', report({ status: 'draft' })],
    ['a status that every object has', report({ status: 'constructor' })],
    ['a newer schema', report({ schemaVersion: 2 })],
    ["another task's report", report({ taskId: 'task-2' })],
    ['a report whose source is not at hand', report({ leads: [ref('b')] })],
  ])('cannot classify %s', (_, bytes) => {
    expect(judge(bytes)).toMatchObject({ admitted: false, refusal: { code: 'UNCLASSIFIED' } });
  });

  it('refuses a credential in the question or in a quoted document, without repeating it', () => {
    expect(judge(report({ question: `Is ${TOKEN} valid?` })).refusal).toEqual({
      code: 'CREDENTIAL_FOUND',
      detail: 'The report holds a credential (GitHub token).',
    });
    expect(judge(report(), [document('a', `Use ${TOKEN}.`)]).refusal).toEqual({
      code: 'CREDENTIAL_FOUND',
      detail: 'docs/a.md holds a credential (GitHub token).',
    });
  });
});
