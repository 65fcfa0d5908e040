import type { ResourceLimits } from 'node:worker_threads';
import { Piscina } from 'piscina';

const IDLE_MILLISECONDS = 10_000;

/** Threads that start on demand, run the default export of `file`, and stop when idle. */
export function threadPool<Task, Result>(
  file: URL,
  options: { maxThreads: number; resourceLimits?: ResourceLimits },
): Piscina<Task, Result> {
  return new Piscina({
    ...options,
    filename: file.href,
    minThreads: 0,
    idleTimeout: IDLE_MILLISECONDS,
    // Piscina tries require() before import(). Node aborts the whole process if a thread is
    // stopped while it requires an ES module, as a shutdown or a time limit may do.
    execArgv: ['--no-experimental-require-module'],
  });
}
