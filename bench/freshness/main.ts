// npm run bench:freshness [-- MEGABYTES...]
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { Deployment } from '../../test/support/index.js';
import { Scope } from '../../test/support/scope.js';
import { millisecondsFor, rounded } from '../figures.js';
import { madeUpManual } from '../ingest/made-up-manual.js';

const ANSWERS = 200;
const CHUNKS_PER_MEGABYTE = 1400;
const PROBE_EVERY_MS = 10;
const ASKED_AT_ONCE = 8;
const REPORT_EVERY = 25;

const relays = Array.from({ length: ANSWERS }, (_, at) => `RL${1000 + at}`);

/** One document, with a fact for each question spread through it. */
function manual(megabytes: number, port: number): string {
  const pages = Object.values(madeUpManual(10 * Math.ceil((megabytes * CHUNKS_PER_MEGABYTE) / 10)));
  relays.forEach((relay, at) => {
    const fact = `## Relay ${relay}\n\nThe relay ${relay} listens on port ${port + at}.`;
    pages.splice(Math.floor((at * pages.length) / ANSWERS), 0, fact);
  });
  return pages.join('\n\n');
}

/** Publishes `text`, and probes the event loop until every answer has been traced. */
async function review(site: Deployment, scope: Scope, text: string) {
  await scope.put('manual.md', text);
  const reviewing = `SELECT FROM outbox WHERE topic = 'corpus.published' AND handled_at IS NULL`;
  let [longestWait, done] = [0, false];
  const probe = async () => {
    for (; !done; await sleep(PROBE_EVERY_MS)) {
      const wait = await millisecondsFor(() => site.api.get('/health/live'));
      longestWait = Math.max(longestWait, wait);
    }
  };
  const probing = probe();
  const milliseconds = await millisecondsFor(async () => {
    while ((await site.sql(reviewing)).length > 0) await sleep(100);
  });
  done = true;
  await probing;
  return {
    stale: (await site.sql('SELECT FROM stale_reports')).length,
    'review (s)': rounded(milliseconds / 1000),
    'longest wait (ms)': rounded(longestWait),
    'wait / review': rounded(longestWait / milliseconds),
  };
}

async function measure(megabytes: number) {
  const say = (step: string) => console.error(`${megabytes} MB: ${step}`);
  say('starting the service');
  const site = await Deployment.start({ env: { FOOTNOTE_MODELS: 'off' } });
  try {
    const scope = new Scope(site.api, 'bench');
    const text = manual(megabytes, 7000);
    say('storing and indexing the document');
    await scope.put('manual.md', text);
    let answered = 0;
    const inTurn = pLimit(ASKED_AT_ONCE);
    const ask = async (relay: string) => {
      const { task } = await scope.ask(`Which port does the relay ${relay} listen on?`);
      if (task.status !== 'completed') throw new Error(`${relay} got no answer.`);
      if (++answered % REPORT_EVERY === 0) say(`${answered} of ${ANSWERS} questions answered`);
    };
    await Promise.all(relays.map((relay) => inTurn(ask, relay)));
    const changes = {
      'one line': `One more line.\n\n${text}`,
      'most sentences': manual(megabytes, 8000).replaceAll('` is ', '` was '),
    };
    const rows = [];
    for (const [change, changed] of Object.entries(changes)) {
      say(`changing ${change}`);
      const figures = await review(site, scope, changed);
      say(JSON.stringify(figures));
      rows.push({ MB: rounded(text.length / 1e6), change, ...figures });
    }
    return rows;
  } finally {
    await site.stop();
  }
}

const sizes = process.argv.slice(2).map(Number);
const table = [];
for (const megabytes of sizes.length > 0 ? sizes : [2, 5])
  table.push(...(await measure(megabytes)));
console.table(table);
