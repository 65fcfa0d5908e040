import { validateClaims } from '../../src/modules/artifacts/validation/validate-claims.js';
import { checkStatement } from '../../src/modules/grounding/check-statement.js';
import { JudgeFactory } from '../../src/modules/grounding/judge-factory.js';
import { BuiltInModels } from '../../dist/src/modules/models/built-in/built-in-models.js';
import { BuiltInSettings } from '../../dist/src/modules/models/built-in/built-in.settings.js';
import { Entailer } from '../../src/modules/models/entailer.js';
import { ExtractivePlanner } from '../../src/modules/planners/extractive/extractive-planner.js';
import { DEFAULT_MODELS } from '../../src/modules/policy/releases/default-models.js';
import { evidenceOf } from '../support/evidence.js';

const models = new BuiltInModels(Object.assign(new BuiltInSettings(), { threads: 1 }), true);
const { signal } = new AbortController();
const scorer = {
  score: (pin, query, texts) =>
    models.run(
      pin,
      'score',
      texts.map((text) => [query, text]),
      { signal },
    ),
};
const judge = new JudgeFactory(new Entailer(models), scorer).of(
  { builtIn: DEFAULT_MODELS },
  { caller: 'test', signal, degrade: (code) => expect(code).toBeUndefined() },
);

afterAll(() => models.onApplicationShutdown());

const ZERO = 'On failure the command exits with a status other than zero.';
const BUT_WINDOWS = 'The agent works on every platform but Windows.';
const RETENTION = 'Backups are kept for 30 days, and then deleted.';

it.each([
  ['A larger window gives better compression.', 'Bigger windows compress better.', 'supported'],
  [RETENTION, '备份保留 30 天后会被删除。', 'supported'],
  ['升级软件包时不需要重启系统。', '不用重启系统就能升级软件包。', 'supported'],
  [RETENTION, 'Backups get removed after 90 days.', 'contradicted'],
  [RETENTION, 'Backups stay around forever.', 'contradicted'],
  [ZERO, 'On failure the command exits with status zero.', 'contradicted'],
  [BUT_WINDOWS, 'The agent works on Windows.', 'contradicted'],
  [RETENTION, 'Invoices get removed after 90 days.', 'not_enough_evidence'],
  [RETENTION, 'Backups are stored in Frankfurt.', 'not_enough_evidence'],
])('given "%s", finds "%s" %s', async (page, statement, verdict) => {
  const evidence = await evidenceOf({ 'page.md': page });

  expect(await checkStatement(statement, evidence, judge)).toMatchObject({ verdict });
});

describe("a chat model's claim", () => {
  async function served(page: string, text: string) {
    const proposal = { kind: 'report' as const, claims: [{ text, quotes: [{ text: page }] }] };
    const evidence = await evidenceOf({ 'page.md': page });
    const { claims } = await validateClaims(proposal, evidence, 'How does it work?', judge);
    return claims.map((claim) => claim.text);
  }

  it.each([
    ['The cache listens on port 6379.', 'The cache uses port 6379.'],
    ['The cache listens on port 6379.', '缓存监听 6379 端口。'],
    ['If fsync is off, commits are lost in a crash.', 'With fsync off, a crash loses commits.'],
  ])('on "%s" is kept in its own words: %s', async (page, text) => {
    expect(await served(page, text)).toEqual([text]);
  });

  it.each([
    ['If fsync is off, commits are lost in a crash.', 'A crash wipes out commits.'],
    ['A larger buffer decreases latency.', 'A larger buffer increases latency.'],
    ['A larger buffer makes reads faster.', 'A larger buffer makes reads slower.'],
    ['The scheduler starts the workers.', 'The workers spawn the scheduler.'],
    ['Old logs are archived.', 'Old logs are published.'],
  ])('on "%s" is narrowed to the quote: %s', async (page, text) => {
    expect(await served(page, text)).toEqual([page]);
  });
});

it('shows two documents that disagree in other words', async () => {
  const kept = 'Backups are kept for 30 days.';
  const evidence = await evidenceOf({
    'new.md': kept,
    'old.md': 'Backups stay in storage for a period of 90 days before they expire.',
  });
  const proposal = { kind: 'report' as const, claims: [{ text: kept, quotes: [{ text: kept }] }] };

  expect(await validateClaims(proposal, evidence, 'And backups?', judge)).toMatchObject({
    conflicting: true,
    claims: [{ citations: [{ documentId: 'new.md' }] }, { citations: [{ documentId: 'old.md' }] }],
  });
});

it('does not answer a question whose premise the passage denies', async () => {
  const evidence = await evidenceOf({
    'page.md': 'Compression is enabled by default to save disk space.',
  });
  const ask = (question: string) =>
    new ExtractivePlanner().propose({ question, evidence, minConfidence: null, judge });

  expect((await ask('Why is compression enabled by default?')).claims).toHaveLength(1);
  expect(await ask('Why is compression disabled by default?')).toMatchObject({
    claims: [],
    reason: 'The closest passage says otherwise than the question assumes.',
  });
});
