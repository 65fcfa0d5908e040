import { setTimeout as sleep } from 'node:timers/promises';
import { type Deployment, eventually, type ServiceProcess } from '../support/index.js';

export const LEASE_MS = 3000;

export interface FaultTargets {
  site: Deployment;
  /** One of the two running processes of that role. */
  pick(role: 'api' | 'worker'): ServiceProcess;
  spawn(role: 'api' | 'worker'): Promise<unknown>;
}

/** By name. Each resolves when whatever it stopped is running again. */
export type Faults = Record<string, (targets: FaultTargets) => Promise<unknown>>;

export const BASIC_FAULTS: Faults = {
  'kill a worker': ({ pick, spawn }) =>
    pick('worker')
      .kill()
      .then(() => spawn('worker')),
  'kill an API process': ({ pick, spawn }) =>
    pick('api')
      .kill()
      .then(() => spawn('api')),
  'stop a worker': ({ pick, spawn }) =>
    pick('worker')
      .stop()
      .then(() => spawn('worker')),

  /** Suspends a worker in the middle of a run, until another worker has ended that run's task. */
  async 'suspend a worker past its lease'({ site, pick }) {
    const worker = pick('worker');
    const held = await worker.arm('run.validation', { action: 'pause' });
    const question = await held.reached;
    await worker.kill('SIGSTOP');
    const ended = `SELECT FROM tasks WHERE request->>'question' = $1 AND terminal_code IS NOT NULL`;
    await eventually(async () => (await site.sql(ended, [question])).length > 0, {
      intervalMs: 500,
    });
    await worker.kill('SIGCONT');
    await held.disarm();
  },

  async 'suspend an API process'({ pick }) {
    const api = pick('api');
    await api.kill('SIGSTOP');
    await sleep(LEASE_MS);
    await api.kill('SIGCONT');
  },

  'flush Redis': ({ site }) => site.redis.flush(),

  async 'restart Redis'({ site }) {
    await site.redis.stop('SIGKILL');
    await sleep(1000);
    await site.redis.start();
  },

  /** SIGQUIT stops every backend with no checkpoint, so the start is a crash recovery. */
  async 'crash and restart Postgres'({ site }) {
    await site.postgres.stop('SIGQUIT');
    await site.postgres.start();
  },
};

/** A fault that kills whichever worker first reaches the fault point, and starts another. */
export function killWorkerAt(point: string): Faults[string] {
  return async ({ site, spawn }) => {
    const workers = site.processes.filter(({ role, running }) => role === 'worker' && running);
    const pauses = await Promise.all(workers.map((one) => one.arm(point, { action: 'pause' })));
    await eventually(() => pauses.some(({ hits }) => hits.length > 0));
    await workers[pauses.findIndex(({ hits }) => hits.length > 0)].kill();
    await Promise.all(pauses.map((pause) => pause.disarm()));
    await spawn('worker');
  };
}
