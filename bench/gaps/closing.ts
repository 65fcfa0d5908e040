// npm run bench:gap-closing. With the default models: how soon one gap among many closes, and what askers notice.
import { readFileSync } from 'node:fs';
import { readinessOf } from '../../test/support/built-in-models.js';
import { Deployment, eventually } from '../../test/support/index.js';
import { Scope } from '../../test/support/scope.js';
import { median, millisecondsFor, rounded } from '../figures.js';

const TIMED_QUESTIONS = 9;
const MISSING = 'Which colour is the maintenance badge?';
const ANSWER = '# Badges\n\nThe maintenance badge is orange.\n';
const PATIENT = { timeoutMs: 300_000, intervalMs: 250 };

const read = (path: string) => readFileSync(new URL(path, import.meta.url), 'utf8');
const questions = ['tuned.txt', 'held-out.txt']
  .flatMap((file) => read(file).split('\n'))
  .flatMap((line) => (line && !line.startsWith('#') ? line.split(' | ').slice(0, 2) : []));

const site = await Deployment.start({ env: { FOOTNOTE_MODELS: 'on' } });
try {
  const scope = new Scope(site.api, 'bench');
  const count = async (condition: string) =>
    (await site.sql(`SELECT FROM asked_questions WHERE lacks_answer AND ${condition}`)).length;
  let asked = 0;
  async function answerTime(): Promise<number> {
    const times = [];
    for (let at = 0; at < TIMED_QUESTIONS; at++)
      times.push(await millisecondsFor(() => scope.search(`Is attempt ${asked++} retried?`)));
    return median(times);
  }

  for (const page of ['configuration.md', 'getting-started.md', 'retries.md'])
    await scope.put(page, read(`../../samples/en/${page}`));
  await eventually(
    async () => (await readinessOf(site.api, scope.name)).status === 'ready',
    PATIENT,
  );
  const { taskId } = (await scope.ask(MISSING)).task;
  for (const question of questions) await scope.ask(question);
  const isGrouped = async () =>
    (await site.sql('SELECT FROM asked_questions WHERE outcome IS NOT NULL')).length >
      questions.length && (await count('gap_id IS NULL')) === 0;
  await eventually(isGrouped, PATIENT);
  const open = await count('true');
  const idle = await answerTime();

  const closing = await millisecondsFor(async () => {
    await scope.put('badges.md', ANSWER);
    await eventually(
      async () => (await count(`task_id = '${taskId}' AND gap_status = 'closed'`)) > 0,
      PATIENT,
    );
  });
  const busy = await answerTime();
  console.table({
    'open questions': open,
    'until the answered one closed (s)': rounded(closing / 1000),
    'others closed by then': (await count(`gap_status = 'closed'`)) - 1,
    'a search during retrials / before': rounded(busy / idle),
    'still to try after those searches': await count(
      `checked_version NOT IN (SELECT live_version FROM corpus_scopes WHERE scope = 'bench')`,
    ),
  });
} finally {
  await site.stop();
}
