import { setTimeout as sleep } from 'node:timers/promises';
import { Deployment, eventually, installRelease } from '../support/index.js';
import { calls, ModelServer, promptOf, report } from '../support/model-server.js';
import { ANSWER, MANUAL, QUESTION } from '../support/task-history.js';
import { resultsIn } from '../support/tool-server/agent-site.js';
import { startToolServer } from '../support/tool-server/index.js';
import { findViolations, type Witness } from './checker.js';
import { PatientClient } from './client.js';
import { roll } from './dice.js';
import { FAULTS, LEASE_MS } from './faults.js';

const CLIENTS = 48;
const SHARE_WITH_TOOL = 0.15;
const SHARE_CANCELLED = 0.05;
const BROKEN_FENCE = ['--import', new URL('broken-fence.js', import.meta.url).href];

export interface ChaosPlan {
  /** At least this many: the load goes on until the last fault has been healed. */
  tasks: number;
  /** Each round has every fault once, in an order that the seed picks. */
  rounds: number;
  seed: number;
  faults?: string[];
  breakFence?: boolean;
  onFault?(name: string, accepted: number): void;
}

export async function runChaos(plan: ChaosPlan) {
  const [models, tools] = await Promise.all([ModelServer.start(), startToolServer()]);
  const env = {
    ...models.settings('chat'),
    FOOTNOTE_LEASE_MS: String(LEASE_MS),
    FOOTNOTE_CONCURRENCY: '16',
  };
  const site = await Deployment.create({ env, ownPostgres: true });
  const spawn = (role) =>
    site.spawn({ role, nodeArgs: plan.breakFence && role === 'worker' ? BROKEN_FENCE : [] });
  try {
    await Promise.all(['api', 'api', 'worker', 'worker'].map(spawn));
    await setScene(site, models, tools);
    const witnesses: Witness[] = [];
    const mayhem = injectFaults(site, spawn, plan, witnesses);
    await driveLoad(site, plan, witnesses, mayhem);
    const faults = await mayhem;
    const unhandled = () => site.sql('SELECT topic, payload FROM outbox WHERE handled_at IS NULL');
    await eventually(async () => (await unhandled()).length === 0).catch(() => undefined);

    const effects = (await tools.effects()).map(({ input }) => input.title);
    const errors = site.processes
      .flatMap(({ logs }) => logs)
      .filter(({ msg }) => msg === 'A request failed');
    return {
      violations: [
        ...(await findViolations(site, witnesses, MANUAL, effects)),
        ...(await unhandled()).map((row) => `a message was never handled: ${JSON.stringify(row)}`),
        ...errors.map((entry) => `a 500: ${JSON.stringify(entry)}`),
      ],
      figures: {
        ...(await countOutcomes(site)),
        effects: effects.length,
        faults: faults.length,
        streamsResumed: witnesses.filter(({ connections }) => connections > 1).length,
      },
      recoveries: await worstRecoveries(site, faults),
    };
  } finally {
    await Promise.all([site.stop(), models.stop(), tools.stop()]);
  }
}

/** One document, and a model that opens a ticket when the question names one. */
async function setScene(site, models, tools) {
  await site.api.putDocument('courier.md', MANUAL);
  const bundle = { grants: [{ capability: 'tickets' }], tools: [tools.tool()] };
  await installRelease(site, { bundle });
  await tools.behave('*', { delayMs: 150 });
  models.chat.always((body) => {
    const title = /ticket (job-\d+)/.exec(promptOf(body))?.[1];
    return title && resultsIn(body).length === 0
      ? calls('tickets_open', { title })
      : report(ANSWER);
  });
}

async function driveLoad(
  site,
  { tasks, seed }: ChaosPlan,
  witnesses: Witness[],
  mayhem: Promise<unknown>,
) {
  let next = 0;
  let calm = false;
  mayhem.finally(() => (calm = true)).catch(() => undefined);
  const client = new PatientClient(site);
  const keepAsking = async () => {
    while (next < tasks || !calm) {
      const key = `job-${next++}`;
      const errand = roll(seed, `tool ${key}`) < SHARE_WITH_TOOL ? 'Open ticket' : 'This is';
      const witness = await client.submit(key, `${QUESTION} ${errand} ${key}.`);
      witnesses.push(witness);
      // A cancel in mid-call leaves an effect in doubt, and then takes a second one to end the task.
      const cancels = roll(seed, `cancel ${key}`) < SHARE_CANCELLED;
      await client.follow(witness, (type) => {
        if (cancels && ['task.created', 'task.needs_human'].includes(type))
          void client.cancel(witness);
      });
    }
  };
  await Promise.all(Array.from({ length: CLIENTS }, keepAsking));
}

/** Faults are spread evenly over the tasks. The next does not wait for recovery from the last. */
async function injectFaults(site, spawn, plan: ChaosPlan, witnesses: Witness[]) {
  const { tasks, rounds, seed, faults = Object.keys(FAULTS) } = plan;
  const deck = Array.from({ length: rounds }, (_, round) =>
    faults.toSorted((a, b) => roll(seed, `${round} ${a}`) - roll(seed, `${round} ${b}`)),
  ).flat();
  const injected = [];
  for (const [n, name] of deck.entries()) {
    const due = Math.max(((n + 1) * tasks) / (deck.length + 1), witnesses.length + CLIENTS);
    await eventually(() => witnesses.length >= due, { timeoutMs: 600_000 });
    await sleep(100 * roll(seed, `delay ${n}`));
    plan.onFault?.(name, witnesses.length);
    const pick = (role) =>
      site.processes.filter((one) => one.role === role && one.running)[
        Math.floor(2 * roll(seed, `victim ${n}`))
      ];
    const at = new Date();
    await FAULTS[name]({ site, pick, spawn });
    injected.push({ name, at });
  }
  return injected;
}

async function countOutcomes(site) {
  const [counts] = await site.sql(`
    SELECT count(*)::int AS tasks, sum(attempt)::int AS runs, sum(lost_leases)::int AS "lostLeases",
      (SELECT count(*)::int FROM task_events WHERE type = 'task.needs_human') AS "effectsInDoubt"
    FROM tasks`);
  const byStatus = await site.sql('SELECT status, count(*)::int FROM tasks GROUP BY status');
  return { ...counts, ...Object.fromEntries(byStatus.map(({ status, count }) => [status, count])) };
}

/** For each kind of fault: the most seconds from its start until every task then open had ended. */
async function worstRecoveries(site, faults) {
  const worst = {};
  for (const { name, at } of faults) {
    const [{ seconds }] = await site.sql(
      'SELECT round(extract(epoch FROM max(updated_at) - $1), 1)::float AS seconds FROM tasks WHERE created_at <= $1',
      [at],
    );
    worst[name] = Math.max(worst[name] ?? 0, seconds);
  }
  return worst;
}
