import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { SessionOptions } from '../inference/session.js';
import type { StepReply, StepRequest } from './steps.js';

const MAX_STEP_MS = 10_000;

export interface ModelThreadData extends SessionOptions {
  /** 1 while the thread has a step. It clears this itself, so the main thread can block on it. */
  busy: Int32Array;
}

/** A worker thread that keeps its own copies of models loaded, and does one step at a time. */
export class ModelThread {
  /** The prepared files that it has loaded, or is loading. */
  readonly models = new Set<string>();
  /** The prepared files that another thread had and this one could not load. */
  readonly failedCopies = new Set<string>();
  private readonly busy = new Int32Array(new SharedArrayBuffer(4));
  private worker?: Worker;

  constructor(
    private readonly options: SessionOptions,
    private readonly file: URL,
  ) {}

  /** Never rejects. After a crash, the next step starts a new worker with no model loaded. */
  async perform(request: StepRequest): Promise<StepReply> {
    const exit = new AbortController();
    const onExit = () => exit.abort();
    let worker;
    try {
      worker = this.worker ??= this.start();
      worker.once('exit', onExit).ref();
      this.models.add(request.path);
      Atomics.store(this.busy, 0, 1);
      worker.postMessage(request);
      const [reply] = (await once(worker, 'message', { signal: exit.signal })) as [StepReply];
      if ('fault' in reply && reply.fault !== 'failed') this.models.delete(request.path);
      return reply;
    } catch {
      this.forget();
      return { fault: 'failed', reason: 'its thread crashed' };
    } finally {
      Atomics.store(this.busy, 0, 0);
      worker?.off('exit', onExit).unref();
    }
  }

  /** Blocks the calling thread until the step under way has ended. */
  waitForStep(): void {
    Atomics.wait(this.busy, 0, 1, MAX_STEP_MS);
  }

  async terminate(): Promise<void> {
    await this.worker?.terminate();
  }

  private start(): Worker {
    const workerData: ModelThreadData = { ...this.options, busy: this.busy };
    const worker = new Worker(this.file, { workerData, execArgv: [] });
    const onEnd = () => {
      if (this.worker === worker) this.forget();
    };
    return worker.on('error', onEnd).on('exit', onEnd);
  }

  private forget(): void {
    this.worker = undefined;
    this.models.clear();
  }
}
