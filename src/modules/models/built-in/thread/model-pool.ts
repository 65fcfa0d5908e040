import type { SessionOptions } from '../inference/session.js';
import { ModelThread } from './model-thread.js';
import { StepFailure, type StepInput, type StepName, type StepOutput } from './steps.js';
import { type Turn, TurnQueue } from './turn-queue.js';

export interface PoolOptions extends SessionOptions {
  /** How many model threads share the cores. Each has its own copy of the models that it runs. */
  copies: number;
}

/** One call's inputs. It stays in the queue until each of them has been given to a thread. */
interface Job {
  path: string;
  step: StepName;
  inputs: unknown[];
  turn: Turn;
  started: number;
  finish(at: number, output: unknown): void;
  fail(error: Error): void;
}

/**
 * Shares out inputs among the model threads, one at a time. So one call can use every thread, and
 * a question waits for one text at most. These models are too small to keep many cores busy with
 * one text, which makes two threads on half of the cores each faster than one on all of them.
 */
export class ModelPool {
  /** The time spent inside ONNX Runtime, multiplied by the cores that it was given. */
  runtimeSeconds = 0;
  private readonly threads: ModelThread[];
  private readonly queue = new TurnQueue<Job>();
  private readonly steps = new Map<ModelThread, Promise<void>>();
  private closed = false;

  constructor(
    { copies, threads: cores, device }: PoolOptions,
    file = new URL('./model.worker.js', import.meta.url),
  ) {
    const count = Math.min(copies, cores);
    this.threads = Array.from(
      { length: count },
      (_, at) => new ModelThread({ threads: Math.floor((cores + at) / count), device }, file),
    );
  }

  /** Rejects with a `StepFailure`, or at once with the signal's reason. */
  async run<Name extends StepName>(
    { path, step }: { path: string; step: Name },
    inputs: StepInput<Name>[],
    { signal, ...turn }: Turn & { signal: AbortSignal },
  ): Promise<StepOutput<Name>[]> {
    signal.throwIfAborted();
    if (inputs.length === 0) return [];
    return new Promise((resolve, reject) => {
      const outputs = new Array<StepOutput<Name>>(inputs.length);
      let finished = 0;
      const abort = () => job.fail(signal.reason as Error);
      const job: Job = {
        path,
        step,
        inputs,
        turn,
        started: 0,
        finish: (at, output) => {
          outputs[at] = output as StepOutput<Name>;
          if (++finished < inputs.length) return;
          signal.removeEventListener('abort', abort);
          resolve(outputs);
        },
        fail: (error) => {
          this.queue.remove(job, turn);
          signal.removeEventListener('abort', abort);
          reject(error);
        },
      };
      signal.addEventListener('abort', abort);
      this.queue.add(job, turn);
      this.dispatch();
    });
  }

  /** Lets the steps under way end first: a thread stopped inside native code may abort the process. */
  async close(): Promise<void> {
    this.closed = true;
    this.dispatch();
    await Promise.all(this.steps.values());
    await Promise.all(this.threads.map((thread) => thread.terminate()));
  }

  /** Nor may `process.exit()` stop one there, so even that waits. */
  private readonly waitForSteps = (): void => {
    for (const thread of this.threads) thread.waitForStep();
  };

  private dispatch(): void {
    for (let job; this.closed && (job = this.queue.next());) {
      job.fail(new StepFailure('failed', 'the service is stopping'));
    }
    for (;;) {
      const idle = this.threads.filter((thread) => !this.steps.has(thread));
      const job = idle[0] && this.queue.next();
      if (!job) return;
      const thread =
        idle.find(({ models }) => models.has(job.path)) ??
        idle.find(({ failedCopies }) => !failedCopies.has(job.path));
      if (!thread) return;
      this.start(thread, job);
    }
  }

  private start(thread: ModelThread, job: Job): void {
    if (this.steps.size === 0) process.on('exit', this.waitForSteps);
    const step = this.advance(thread, job).then(() => {
      this.steps.delete(thread);
      if (this.steps.size === 0) process.off('exit', this.waitForSteps);
      this.dispatch();
    });
    this.steps.set(thread, step);
  }

  /** Loading takes seconds, so a thread that needs a copy leaves the inputs to those that have one. */
  private async advance(thread: ModelThread, job: Job): Promise<void> {
    const { path, step, inputs } = job;
    const needsCopy = !thread.models.has(path) && this.threads.some((it) => it.models.has(path));
    const at = needsCopy ? null : job.started++;
    if (job.started === inputs.length) this.queue.remove(job, job.turn);
    const reply = await thread.perform(
      at === null ? { path, step: 'load' } : { path, step, input: inputs[at] },
    );
    if ('fault' in reply) {
      // There may be room for only one copy, which can still do all the work.
      if (needsCopy && reply.fault === 'unloadable') thread.failedCopies.add(path);
      else job.fail(new StepFailure(reply.fault, reply.reason));
      return;
    }
    this.runtimeSeconds += reply.runtimeSeconds;
    if (at !== null) job.finish(at, reply.output);
  }
}
