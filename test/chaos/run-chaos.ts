import { setTimeout as sleep } from 'node:timers/promises';
import { Deployment, eventually, installRelease } from '../support/index.js';
import { calls, ModelServer, promptOf, report } from '../support/model-server.js';
import { ANSWER, MANUAL, QUESTION } from '../support/task-history.js';
import { resultsIn } from '../support/tool-server/agent-site.js';
import { startToolServer } from '../support/tool-server/index.js';
import { BuiltInModels } from './built-in-models.js';
import { checkTasks, type ObservedTask } from './check-tasks.js';
import { BASIC_FAULTS, type Faults, LEASE_MS } from './faults.js';
import { countOutcomes, type InjectedFault, worstRecoveries } from './figures.js';
import { GitSource } from './git-source.js';
import { RetryingClient } from './retrying-client.js';
import { SearchCluster } from './search-cluster.js';
import { seededRandom } from './seeded-random.js';
import type { Subsystem } from './subsystem.js';

const SHARE_WITH_TOOL = 0.15;
const SHARE_CANCELLED = 0.05;
const BROKEN_FENCE = new URL('broken-fence.js', import.meta.url);
const SETTLING = { timeoutMs: 90_000, intervalMs: 500 };

export interface ChaosPlan {
  /** At least this many: the load goes on until the last fault is over. */
  tasks: number;
  clients: number;
  /** Each round has every fault once, in an order that the seed picks. */
  rounds: number;
  seed: number;
  /** By name. The default is all that apply. */
  faults?: string[];
  models?: 'smallest' | 'default';
  source?: boolean;
  /** The number of OpenSearch nodes. Without it, workers search their own memory. */
  cluster?: 1 | 2;
  breakFence?: boolean;
  /** Damages the stored state after the checks, which then run again to show that they can fail. */
  damage?(site: Deployment): Promise<unknown>;
  onFault?(name: string, accepted: number): void;
}

export async function runChaos(plan: ChaosPlan) {
  const running: { stop?(): Promise<unknown> }[] = [];
  const started = async <Part extends object>(starting: Part | Promise<Part>) => {
    const part = await starting;
    running.unshift(part);
    return part;
  };
  try {
    const chat = await started(ModelServer.start());
    const tools = await started(startToolServer());
    const subsystems: Subsystem[] = [];
    const context = { hasSource: plan.source === true };
    if (plan.source) subsystems.push(await started(GitSource.start()));
    if (plan.models) subsystems.push(new BuiltInModels(plan.models, context));
    if (plan.cluster) subsystems.push(await started(SearchCluster.start(plan.cluster, context)));
    const env = Object.assign(
      { FOOTNOTE_LEASE_MS: String(LEASE_MS), FOOTNOTE_CONCURRENCY: '16' },
      chat.settings('chat'),
      ...subsystems.map((subsystem) => subsystem.env),
    );
    const site = await started(Deployment.create({ env, ownPostgres: true }));
    const spawn = spawnerFor(site, plan, subsystems);
    await Promise.all(['api', 'api', 'worker', 'worker'].map(spawn));
    await prepareQuestions(site, chat, tools);
    for (const subsystem of subsystems) await subsystem.prepare?.(site);

    const { observed, injected } = await runLoadAndFaults(site, spawn, plan, subsystems);
    const background = await checkOnceSettled(site, subsystems);
    const effects = (await tools.effects()).map(({ input }) => input.title);
    const results = {
      violations: [
        ...(await checkTasks(site, observed, MANUAL, effects)),
        ...background,
        ...failedRequests(site),
      ],
      figures: Object.assign(
        await countOutcomes(site),
        { effects: effects.length, faults: injected.length },
        { streamsResumed: observed.filter(({ connections }) => connections > 1).length },
        ...(await Promise.all(subsystems.map((subsystem) => subsystem.figures(site)))),
      ),
      recoveries: await worstRecoveries(site, injected),
    };
    if (!plan.damage) return results;
    // With the service stopped, nothing repairs the damage before it is checked.
    await Promise.all(site.processes.map((process) => process.kill()));
    await plan.damage(site);
    return { ...results, violationsAfterDamage: await checkBackgroundWork(site, subsystems) };
  } finally {
    for (const part of running) await part.stop?.();
  }
}

function spawnerFor(site: Deployment, plan: ChaosPlan, subsystems: Subsystem[]) {
  const preloads = subsystems.flatMap(({ preload }) => preload ?? []);
  if (plan.breakFence) preloads.push(BROKEN_FENCE);
  const workerArgs = preloads.flatMap(({ href }) => ['--import', href]);
  return (role) => site.spawn({ role, nodeArgs: role === 'worker' ? workerArgs : [] });
}

/** Stores one document, and scripts a chat model that opens a ticket when the question names one. */
async function prepareQuestions(site: Deployment, models: ModelServer, tools) {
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

async function runLoadAndFaults(site: Deployment, spawn, plan: ChaosPlan, subsystems: Subsystem[]) {
  const observed: ObservedTask[] = [];
  const faults = Object.assign({}, BASIC_FAULTS, ...subsystems.map((each) => each.faults));
  const faultsOver = new AbortController();
  const [injected] = await Promise.all([
    injectFaults(site, spawn, plan, faults, observed).finally(() => faultsOver.abort()),
    askQuestions(site, plan, observed, faultsOver.signal),
    ...subsystems.map((subsystem) => subsystem.drive?.(site, faultsOver.signal)),
  ]);
  return { observed, injected };
}

async function askQuestions(
  site: Deployment,
  { tasks, clients, seed }: ChaosPlan,
  observed: ObservedTask[],
  faultsOver: AbortSignal,
) {
  let next = 0;
  const client = new RetryingClient(site);
  const keepAsking = async () => {
    while (next < tasks || !faultsOver.aborted) {
      const key = `job-${next++}`;
      const usesTool = seededRandom(seed, `tool ${key}`) < SHARE_WITH_TOOL;
      const question = `${QUESTION} ${usesTool ? 'Open ticket' : 'This is'} ${key}.`;
      const task = await client.submit(key, question);
      observed.push(task);
      // A cancel during a tool call leaves its effect unknown, and then only a second one ends the task.
      const cancels = seededRandom(seed, `cancel ${key}`) < SHARE_CANCELLED;
      await client.follow(task, (type) => {
        if (cancels && ['task.created', 'task.needs_human'].includes(type))
          void client.cancel(task);
      });
    }
  };
  await Promise.all(Array.from({ length: clients }, keepAsking));
}

/** Faults are spread evenly over the tasks. The next does not wait for recovery from the last. */
async function injectFaults(
  site: Deployment,
  spawn,
  plan: ChaosPlan,
  faults: Faults,
  observed: ObservedTask[],
) {
  const { tasks, clients, rounds, seed, faults: names = Object.keys(faults) } = plan;
  const schedule = Array.from({ length: rounds }, (_, round) => {
    const place = (name: string) => seededRandom(seed, `${round} ${name}`);
    return names.toSorted((a, b) => place(a) - place(b));
  }).flat();
  const injected: InjectedFault[] = [];
  for (const [n, name] of schedule.entries()) {
    const due = Math.max(((n + 1) * tasks) / (schedule.length + 1), observed.length + clients);
    await eventually(() => observed.length >= due, { timeoutMs: 600_000 });
    await sleep(100 * seededRandom(seed, `delay ${n}`));
    plan.onFault?.(name, observed.length);
    const pick = (role) =>
      site.processes.filter((one) => one.role === role && one.running)[
        Math.floor(2 * seededRandom(seed, `victim ${n}`))
      ];
    const at = new Date();
    await faults[name]({ site, pick, spawn });
    injected.push({ name, at });
  }
  return injected;
}

/** Resolves to the violations that remain when background work has had time to finish. */
async function checkOnceSettled(site: Deployment, subsystems: Subsystem[]): Promise<string[]> {
  const check = () => checkBackgroundWork(site, subsystems);
  return eventually(async () => (await check()).length === 0, SETTLING).then(() => [], check);
}

async function checkBackgroundWork(site: Deployment, subsystems: Subsystem[]): Promise<string[]> {
  const unhandled = await site.sql('SELECT topic, payload FROM outbox WHERE handled_at IS NULL');
  const violations = unhandled.map((row) => `a message was never handled: ${JSON.stringify(row)}`);
  for (const subsystem of subsystems) violations.push(...(await subsystem.check(site)));
  return violations;
}

function failedRequests(site: Deployment): string[] {
  return site.processes
    .flatMap(({ logs }) => logs.filter(({ msg }) => msg === 'A request failed'))
    .map((entry) => `a 500: ${JSON.stringify(entry)}`);
}
