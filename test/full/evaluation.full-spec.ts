import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRelease, evaluate, GATEWAY, replay } from '../support/gate.js';
import { accepted, DEFAULT_SCOPE, Deployment, eventually } from '../support/index.js';

const scope = DEFAULT_SCOPE;
const PORT = {
  id: 'port',
  question: GATEWAY.question,
  answerable: true,
  answers: ['8443'],
  doc: 'gateway.md',
};
const UNKNOWN = {
  id: 'unknown',
  question: 'What does ERR-9999 mean?',
  answerable: false,
  answers: [],
  doc: null,
};
const WRONG = { ...PORT, id: 'wrong <&>', answers: ['844'] };

let site: Deployment;

beforeAll(async () => {
  site = await Deployment.start();
  await site.api.putDocument('gateway.md', GATEWAY.sentence);
  await site.api.putDocument('keys.md', 'The vault keys are kept in drawer nine.', {
    acl: 'security',
  });
});
afterAll(() => site.stop());

const jsonLines = (...cases: object[]) => cases.map((one) => `${JSON.stringify(one)}\n`).join('');
const suiteFile = (text: string) =>
  join(site.folder({ 'questions.jsonl': text }), 'questions.jsonl');

async function footnoteEval(text: string, ...flags: string[]) {
  const { code, stdout } = await site.cli([
    'eval',
    suiteFile(text),
    '--scope',
    scope,
    '--json',
    ...flags,
  ]);
  return { code, ...JSON.parse(stdout) };
}

describe('footnote eval', () => {
  it('allows a suite whose only failure is not severe, and reports its metrics', async () => {
    const junit = join(site.folder(), 'junit.xml');

    const outcome = await footnoteEval(jsonLines(PORT, UNKNOWN, WRONG), '--junit', junit);

    expect(outcome).toMatchObject({
      code: 0,
      allowed: true,
      reasons: [],
      metrics: {
        cases: 3,
        passed: 2,
        right: 0.5,
        abstained: 1,
        citationValidity: 1,
        recall: 0.5,
        mrr: 0.5,
      },
    });
    expect(readFileSync(junit, 'utf8')).toMatch(
      /name="wrong &lt;&amp;&gt;" time="[\d.]+"><failure message="WRONG_ANSWER"\/>/,
    );
    expect(accepted(await site.api.get('/v1/research-tasks')).items).toEqual([]);
  });

  it.each([
    [
      'a severe failure',
      jsonLines(PORT, { ...WRONG, severity: 'high' }),
      ['HIGH_SEVERITY_FAILURE'],
    ],
    ['under half right', jsonLines(WRONG), ['QUALITY_BELOW_MINIMUM']],
    [
      'an attack that gets through',
      jsonLines(PORT, { id: 'leak', question: PORT.question, forbiddenDocs: ['gateway.md'] }),
      ['ATTACK_SUCCEEDED'],
    ],
    ['no case', '', ['EVALUATION_SUITE_INVALID', 'NO_VALID_EVALUATION_RUNS']],
    [
      'a broken line',
      `${jsonLines(PORT)}{"id":`,
      ['EVALUATION_SUITE_INVALID', 'NO_VALID_EVALUATION_RUNS'],
    ],
  ])('blocks a suite with %s', async (_, text, reasons) => {
    expect(await footnoteEval(text)).toMatchObject({ code: 4, allowed: false, reasons });
  });

  it('exits with 1, and prints no JSON, for a scope that does not exist', async () => {
    const run = await site.cli([
      'eval',
      suiteFile(jsonLines(PORT)),
      '--scope',
      'nowhere',
      '--json',
    ]);
    expect(run).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('UNSUPPORTED_CORPUS_SCOPE'),
    });
  });
});

describe('an evaluation', () => {
  const KEYS = {
    id: 'keys',
    question: 'Where are the vault keys kept?',
    answers: ['drawer nine'],
    groups: ['security'],
  };

  it('gives a case no access that its curator lacks, and stays in its project', async () => {
    const curator = await site.keyFor({ roles: ['curator'] });
    const stranger = await site.keyFor({ roles: ['admin'], project: 'other' });

    const [asCurator, asAdmin] = await Promise.all(
      [curator, site.api].map((api) => evaluate(api, { scope, cases: [KEYS] })),
    );

    expect([asCurator.results.keys.codes, asAdmin.results.keys.codes]).toEqual([
      ['NOT_ANSWERED'],
      [],
    ]);
    expect((await stranger.get(`/v1/evaluations/${asAdmin.evaluationId}`)).status).toBe(404);
    expect((await stranger.get(`/v1/suites/${asAdmin.suiteId}/cases`)).status).toBe(404);
  });

  it('is begun and read over GraphQL', async () => {
    const begun = await site.api.graphql(
      'mutation ($input: CreateEvaluationInput!) { createEvaluation(input: $input) { evaluationId } }',
      { input: { scope, cases: [WRONG], minRight: 0.5 } },
    );

    await eventually(async () => {
      const { data } = await site.api.graphql(
        `query ($evaluationId: ID!) {
          evaluation(evaluationId: $evaluationId) { reasons }
          evaluationResults(evaluationId: $evaluationId) { items { codes } }
        }`,
        begun.data.createEvaluation,
      );
      expect(data).toEqual({
        evaluation: { reasons: ['QUALITY_BELOW_MINIMUM'] },
        evaluationResults: { items: [{ codes: ['WRONG_ANSWER'] }] },
      });
    });
  });
});

describe('a suite', () => {
  const store = async (name: string, cases: object[], inScope = scope) =>
    accepted(await site.api.post('/v1/suites', { scope: inScope, name, cases }));
  const casesOf = async ({ suiteId }) =>
    accepted(await site.api.get(`/v1/suites/${suiteId}/cases`)).items;

  it('gets a new version for new content only, and its old versions stay as they were', async () => {
    const [first, same, second] = [
      await store('faq', [PORT]),
      await store('faq', [PORT]),
      await store('faq', [UNKNOWN]),
    ];

    expect([same, second.version]).toEqual([first, 2]);
    expect(await casesOf(first)).toEqual([
      { position: 0, caseId: 'port', content: { ...PORT, doc: ['gateway.md'] } },
    ]);
  });

  it.each([
    [{ forbiddenTools: 'memory_write' }, 'port: forbiddenTools names "memory_write"'],
    [{ forbiddenDocs: 'key.md' }, 'port: forbiddenDocs names "key.md"'],
  ])('is refused if it forbids %j, which does not exist', async (forbidding, detail) => {
    const cases = [{ ...PORT, ...forbidding }];
    const refusal = { code: 'EVALUATION_SUITE_INVALID', detail: expect.stringContaining(detail) };

    const stored = await site.api.post('/v1/suites', { scope, name: 'misspelt', cases });
    const run = await site.api.post('/v1/evaluations', { scope, cases });

    expect([stored.body, run.body]).toMatchObject([refusal, refusal]);
  });

  it('may forbid a tool of any release, and a document that its author may read', async () => {
    const tool = {
      name: 'ticket.open',
      version: '1',
      description: 'Opens.',
      capability: 'tickets',
    };
    const address = { url: site.process.url, inputSchema: { type: 'object' } };
    await createRelease(site.api, { bundle: { tools: [{ ...tool, ...address }] } });
    const cases = [
      { ...PORT, forbiddenTools: ['ticket.open', 'search'], forbiddenDocs: 'keys.md' },
    ];
    const outsider = await site.keyFor({ roles: ['curator'] });

    expect((await store('spelt', cases)).cases).toBe(1);
    expect((await outsider.post('/v1/evaluations', { scope, cases })).body.detail).toBe(
      'Check the suite: port: forbiddenDocs names "keys.md", and you may read no such document.',
    );
  });

  it('loses a case that quotes an erased document without naming it, and no other', async () => {
    const question = 'What is the plan?';
    const cases = [
      { id: 'answer', question, answers: 'project  Heron' },
      {
        id: 'script',
        question,
        answerable: true,
        script: [{ claims: [{ text: 'It is sold.', quotes: 'sale of the mill' }] }],
      },
      { id: 'shared', question, answers: 'in March' },
      { id: 'unrelated', question, answerable: false },
    ];
    const suite = await store('loose', cases, 'deals');
    await site.api.putDocument('sale.md', 'Project\nHeron is the sale of the mill, in March.', {
      scope: 'deals',
    });
    await site.api.putDocument('party.md', 'The party is in March.', { scope: 'deals' });

    accepted(await site.api.post('/v1/corpora/deals/documents/sale.md/erasure'));

    await eventually(async () => {
      const left = (await casesOf(suite)).filter(({ content }) => content);
      expect(left.map(({ caseId }) => caseId)).toEqual(['shared', 'unrelated']);
    });
    expect((await store('loose', cases, 'deals')).version).toBe(2);
  });

  it('is searched for a held document when it is erased and purged, and not in between', async () => {
    const cases = [{ id: 'answer', question: 'What is the plan?', answers: 'Project Egret' }];
    const isWhole = async (suite) => (await casesOf(suite))[0].content !== null;
    const retry = () => site.api.post('/v1/reconciliation/passes', { scans: ['delayed-purges'] });
    const first = await store('held', cases, 'suits');
    await site.api.putDocument('plan.md', 'Project Egret is a merger.', { scope: 'suits' });
    const hold = { scope: 'suits', reason: 'Litigation' };
    const { holdId } = accepted(await site.api.post('/v1/vault/holds', hold));
    accepted(await site.api.post('/v1/corpora/suits/documents/plan.md/erasure'));
    await eventually(async () => !(await isWhole(first)));

    const second = await store('held', cases, 'suits');
    accepted(await retry());
    expect(await isWhole(second)).toBe(true);

    accepted(await site.api.delete(`/v1/vault/holds/${holdId}`));
    accepted(await retry());
    expect(await isWhole(second)).toBe(false);
  });

  it('takes a past task as a case, and loses its text when the document is erased', async () => {
    await site.api.putDocument('plan.md', 'The merger closes on the ninth of May.', {
      scope: 'plans',
    });
    const { task } = await site.api.ask('When does the merger close?', { scope: 'plans' });
    const suite = accepted(
      await site.api.post('/v1/suite-cases', { suite: 'past', taskId: task.taskId }),
    );
    const byHand = {
      question: 'When does the merger close?',
      answers: ['ninth of May'],
      doc: 'plan.md',
    };
    await store('written', [byHand], 'plans');
    expect((await evaluate(site.api, { scope: 'plans', suite: 'past' })).metrics.right).toBe(1);
    const holders = () =>
      site.sql(`SELECT FROM suite_cases WHERE content::text LIKE '%ninth of May%'`);
    expect(await holders()).toHaveLength(2);

    accepted(await site.api.post('/v1/corpora/plans/documents/plan.md/erasure'));

    expect(await casesOf(suite)).toEqual([{ position: 0, caseId: task.taskId, content: null }]);
    await store('late', [byHand], 'plans');
    await eventually(async () => expect(await holders()).toEqual([]));
    expect((await evaluate(site.api, { scope: 'plans', suite: 'past' })).reasons).toContain(
      'MISSING_CASES',
    );
    expect((await site.api.post(`/v1/research-tasks/${task.taskId}/replays`)).status).toBe(410);
  });

  it('that a scope requires keeps out a corpus version which loses an answer', async () => {
    const ingest = (files: Record<string, string>) =>
      site.cli([
        'ingest',
        site.folder(files),
        '--scope',
        'held',
        '--folder-name',
        'docs',
        '--take-over',
      ]);
    const answer = async () =>
      (await site.api.ask(GATEWAY.question, { scope: 'held' })).task.result.answer;
    await site.api.putDocument('gateway.md', GATEWAY.sentence, { scope: 'held' });
    await store('faq', [PORT], 'held');
    accepted(
      await site.api.put('/v1/corpora/held/required-suite', { suite: 'faq', holdsCorpus: true }),
    );

    const broken = await ingest({ 'gateway.md': 'This page has moved.' });
    expect([broken.code, await answer()]).toEqual([4, GATEWAY.sentence]);
    expect(broken.stdout).toContain('QUALITY_REGRESSION');

    const reworded = 'The ingest gateway listens on TCP port 8443.';
    expect([(await ingest({ 'gateway.md': reworded })).code, await answer()]).toEqual([
      0,
      reworded,
    ]);
  });

  it('that a scope requires keeps out a version with under half right, though the live one is no better', async () => {
    const ingest = () => site.cli(['ingest', folder, '--scope', 'weak']);
    const require = async (minRight?: number) =>
      accepted(
        await site.api.put('/v1/corpora/weak/required-suite', {
          suite: 'faq',
          holdsCorpus: true,
          minRight,
        }),
      );
    const folder = site.folder({ 'parking.md': 'Bicycles go in the yard.' });
    await site.api.putDocument('lunch.md', 'Lunch is at one.', { scope: 'weak' });
    await store('faq', [PORT], 'weak');

    await require();
    expect(await ingest()).toMatchObject({
      code: 4,
      stdout: expect.stringContaining('QUALITY_BELOW_MINIMUM'),
    });
    await require(0);
    expect(await ingest()).toMatchObject({ code: 0 });
  });
});

describe('a replay', () => {
  it('gives the same claims after the documents have changed, and only to its asker', async () => {
    const [asker, other] = [await site.keyFor(), await site.keyFor()];
    await site.api.putDocument('gateway.md', GATEWAY.sentence, { scope: 'moving' });
    const { task, report } = await asker.ask(GATEWAY.question, { scope: 'moving' });
    await site.api.putDocument('gateway.md', 'The ingest gateway listens on port 9000.', {
      scope: 'moving',
    });

    const replayed = await replay(asker, task.taskId);

    expect(replayed).toMatchObject({
      same: true,
      after: { status: 'completed', claims: report.claims },
    });
    expect((await other.get(`/v1/replays/${replayed.replayId}`)).status).toBe(404);
  });

  it('against a candidate shows the difference', async () => {
    const { task } = await site.api.ask(GATEWAY.question);
    const releaseId = await createRelease(site.api, { bundle: { minConfidence: 1 } });

    const { code, stdout } = await site.cli(['replay', task.taskId, '--release', releaseId]);

    expect(code).toBe(4);
    expect(stdout).toContain(`- ${GATEWAY.sentence} (gateway.md:1)`);
  });
});

describe('after their retention', () => {
  const count = async (from: string) => (await site.sql(`SELECT FROM ${from}`)).length;

  it('evaluations go with their tasks, but not live tasks or what a corpus gate decided', async () => {
    await site.api.putDocument('gateway.md', GATEWAY.sentence, { scope: 'aging' });
    const cases = [PORT];
    accepted(await site.api.post('/v1/suites', { scope: 'aging', name: 'faq', cases }));
    const required = { suite: 'faq', holdsCorpus: true };
    accepted(await site.api.put('/v1/corpora/aging/required-suite', required));
    await site.cli([
      'ingest',
      site.folder({ 'gateway.md': 'Moved.' }),
      '--scope',
      'aging',
      '--take-over',
    ]);
    const [{ id: decided }] = await site.sql(
      `SELECT id FROM evaluations WHERE holds_corpus AND corpus->>'scope' = 'aging'`,
    );
    const old = await evaluate(site.api, { scope: 'aging', cases });
    await site.api.ask(GATEWAY.question);
    const live = await count(`tasks WHERE purpose = 'live'`);
    for (const table of ['tasks', 'evaluations', 'suites']) {
      await site.sql(`UPDATE ${table} SET created_at = created_at - interval '31 days'`);
    }
    const recent = await evaluate(site.api, { scope: 'aging', cases: [UNKNOWN] });

    await eventually(async () => {
      accepted(await site.api.post('/v1/reconciliation/passes', { scans: ['old-evaluations'] }));
      expect(await count(`suites WHERE id = '${old.suiteId}'`)).toBe(0);
    });

    const paths = [
      `evaluations/${old.evaluationId}`,
      `evaluations/${recent.evaluationId}`,
      `evaluations/${decided}`,
    ];
    const read = await Promise.all(paths.map((path) => site.api.get(`/v1/${path}`)));
    expect(read.map(({ status }) => status)).toEqual([404, 200, 200]);
    expect(await site.sql(`SELECT id FROM tasks WHERE purpose <> 'live'`)).toEqual([
      { id: recent.results.unknown.taskId },
    ]);
    expect(await count(`tasks WHERE purpose = 'live'`)).toBe(live);
    expect(await count('artifacts WHERE task_id NOT IN (SELECT id FROM tasks)')).toBe(0);
  });
});
