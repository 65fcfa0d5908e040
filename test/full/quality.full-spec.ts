import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { figuresOf } from '../../training/figures.js';
import { isRight } from '../../training/grading.js';
import { waitForReadiness } from '../support/built-in-models.js';
import { Deployment, ROOT } from '../support/index.js';

/** Two questions under what was measured, since processors round the models' sums differently. */
const FLOORS = { right: 68, abstained: 58, precision: 75 };

const scope = 'tern';
const items = readFileSync(join(ROOT, 'training/sets/tern/questions.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

let site: Deployment;

beforeAll(async () => {
  site = await Deployment.start({ env: { FOOTNOTE_MODELS: 'on' } });
  await site.cli(['ingest', join(ROOT, 'samples'), '--scope', scope]);
  await waitForReadiness(site.api, 'ready', scope);
});
afterAll(() => site.stop());

async function converse(questions: string[]) {
  let last;
  for (const question of questions) {
    last = await site.api.ask(question, { scope, followUpTo: last?.task.taskId });
  }
  return last!.report;
}

it('answers the questions on the sample manual no worse than it did', async () => {
  const outcomes = [];
  for (const item of items) {
    const report = await converse([...(item.history ?? []), item.question]);
    expect([report.retrievalEvidence.mode, report.degradations]).toEqual(['hybrid', []]);
    const citations = report.claims.flatMap((claim) => claim.citations);
    const right = item.answerable && isRight(item, citations);
    outcomes.push({ item, right, isAnswered: report.status === 'answered' });
  }
  const { right, abstained, precision } = figuresOf(outcomes);
  expect(right).toBeGreaterThanOrEqual(FLOORS.right);
  expect(abstained).toBeGreaterThanOrEqual(FLOORS.abstained);
  expect(precision).toBeGreaterThanOrEqual(FLOORS.precision);
});

it('says what a near miss lacks, and shows the passage', async () => {
  const rule = 'A deploy to staging needs one approval.';
  await site.api.putDocument('deploys.md', `# Deploys\n\n${rule}\n`, { scope: 'rules' });
  await waitForReadiness(site.api, 'ready', 'rules');

  const ask = async (question: string) => (await site.api.ask(question, { scope: 'rules' })).report;

  expect((await ask('How many approvals does a deploy to staging need?')).answer).toBe(rule);
  expect(await ask('How many approvals does a deploy to production need?')).toMatchObject({
    status: 'no_answer',
    reason: 'The closest passage covers staging, not production.',
    leads: [{ documentId: 'deploys.md' }],
  });
});

it('checks freely worded statements, and shows the deciding quote and the confidence', async () => {
  const rule = 'Backups are kept for 30 days, and then deleted.';
  await site.api.putDocument('backups.md', `# Backups\n\n${rule}\n`, { scope: 'backups' });
  await waitForReadiness(site.api, 'ready', 'backups');

  const input = '备份保留 30 天后会被删除。\n\nBackups stay around forever.\n';
  const { code, stdout } = await site.cli(['check', '--scope', 'backups', '--json'], { input });

  const deciding = { evidence: [{ text: rule }], confidence: expect.any(Number), notes: [] };
  expect(JSON.parse(stdout).results).toMatchObject([
    { verdict: 'supported', ...deciding },
    { verdict: 'contradicted', ...deciding },
  ]);
  expect(code).toBe(4);
});
