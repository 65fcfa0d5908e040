import { setMaxListeners } from 'node:events';
import { inSpan } from '../../../common/tracing.js';
import type { BuiltInModel } from '../../policy/index.js';
import { ModelFailure } from '../model-failure.js';
import type { BuiltInSettings } from './built-in.settings.js';
import type { ModelRole } from './graph/architecture.js';
import { precisionFor } from './inference/device.js';
import { describeStatus, type ModelStatus } from './model-status.js';
import { knownModel } from './store/catalogue.js';
import { Hub } from './store/hub.js';
import { ModelStore } from './store/model-store.js';
import { type ModelName, resolveModel } from './store/resolve-model.js';
import { ModelPool } from './thread/model-pool.js';
import { StepFailure, type StepInput, type StepName, type StepOutput } from './thread/steps.js';
import type { Turn } from './thread/turn-queue.js';

const FIRST_BACKOFF_MS = 5000;
const MAX_BACKOFF_MS = 10 * 60_000;

/** What this process knows of a model, beyond what the disk shows. */
interface Progress {
  attempt?: Promise<void>;
  isLoaded?: boolean;
  failure?: { problem: string; count: number; retryAt: number; isOfLoading: boolean };
}

interface Log {
  log(message: string): void;
  warn(message: string): void;
}

/** Downloads, prepares and runs the built-in models. Nothing is fetched until it is asked for. */
export class BuiltInModels {
  private readonly hub: Hub;
  private readonly store: ModelStore;
  private readonly pool: ModelPool;
  private readonly progress = new Map<string, Progress>();
  private readonly stopping = new AbortController();

  constructor(
    settings: BuiltInSettings,
    readonly enabled: boolean,
    private readonly logger?: Log,
  ) {
    this.hub = new Hub(settings.hubUrl, settings.hubToken);
    this.store = new ModelStore(settings.directory, this.hub, precisionFor(settings.device));
    this.pool = new ModelPool(settings);
    setMaxListeners(0, this.stopping.signal);
  }

  /** The time spent inside ONNX Runtime, multiplied by the cores that it was given. */
  get runtimeSeconds(): number {
    return this.pool.runtimeSeconds;
  }

  status(pin: BuiltInModel): ModelStatus {
    const totalBytes = knownModel(pin)?.bytes ?? null;
    const { attempt, failure } = this.progressOf(pin);
    const status = (state: ModelStatus['state'], receivedBytes: number): ModelStatus => ({
      model: pin.model,
      revision: pin.revision,
      state,
      receivedBytes,
      totalBytes,
      problem: state === 'ready' ? null : (failure?.problem ?? null),
    });
    if (!this.enabled) return status('off', 0);
    if (this.isUsable(pin)) return status('ready', totalBytes ?? 0);
    const { receivedBytes, hasWeights, isLocked } = this.store.progress(pin);
    if (attempt || isLocked) return status(hasWeights ? 'preparing' : 'downloading', receivedBytes);
    return status(failure ? 'failed' : 'missing', receivedBytes);
  }

  /** Starts to download and load the model, unless that is done, under way, or failed just now. */
  request(pin: BuiltInModel): void {
    const progress = this.progressOf(pin);
    if (!this.enabled || progress.isLoaded || this.stopping.signal.aborted) return;
    if (performance.now() < (progress.failure?.retryAt ?? 0) && !this.isUsable(pin)) return;
    progress.attempt ??= this.attempt(pin, progress).finally(() => (progress.attempt = undefined));
  }

  /** Requests the model and waits for it. Rejects with a `not-ready` failure if it did not come. */
  async ready(pin: BuiltInModel, signal = this.stopping.signal): Promise<void> {
    this.request(pin);
    const progress = this.progressOf(pin);
    if (progress.attempt) await unlessAborted(progress.attempt, signal);
    if (!progress.isLoaded) throw this.notReady(pin);
  }

  /** One output for each input. Only a model that is already on disk is waited for. */
  async run<Name extends StepName>(
    pin: BuiltInModel,
    step: Name,
    inputs: StepInput<Name>[],
    { signal, caller, background }: Turn & { signal: AbortSignal },
  ): Promise<StepOutput<Name>[]> {
    this.request(pin);
    if (!this.enabled || !this.isUsable(pin)) throw this.notReady(pin);
    const path = this.store.preparedPath(pin);
    try {
      return await inSpan(`model.${step}`, { 'gen_ai.request.model': pin.model }, () =>
        this.pool.run({ path, step }, inputs, { signal, caller, background }),
      );
    } catch (error) {
      if (!(error instanceof StepFailure)) throw error;
      if (error.fault === 'failed') {
        throw new ModelFailure('down', `The model ${pin.model} failed (${error.message}).`);
      }
      this.progressOf(pin).isLoaded = false;
      this.request(pin);
      throw new ModelFailure('not-ready', `The model ${pin.model} is not ready. ${error.message}`);
    }
  }

  /** Rejects with a `ModelFailure` that says why the model cannot be used, or found. */
  async resolve(name: ModelName, role?: ModelRole): Promise<BuiltInModel> {
    if (!this.enabled) {
      throw new ModelFailure('refused', `${name.model} cannot be used: FOOTNOTE_MODELS is off.`);
    }
    return resolveModel(name, role, { directory: this.store.directory, hub: this.hub });
  }

  /** A download that is cut short here goes on from the same place next time. */
  async onApplicationShutdown(): Promise<void> {
    this.stopping.abort();
    await Promise.all([...this.progress.values()].map(async ({ attempt }) => attempt));
    await Promise.all([this.pool.close(), this.hub.close()]);
  }

  private async attempt(pin: BuiltInModel, progress: Progress): Promise<void> {
    try {
      await this.obtainAndLoad(pin).catch(async (error: unknown) => {
        if (!(error instanceof StepFailure && error.fault === 'damaged')) throw error;
        await this.store.discardPrepared(pin);
        await this.obtainAndLoad(pin);
      });
      progress.isLoaded = true;
      progress.failure = undefined;
    } catch (error) {
      if (this.stopping.signal.aborted) return;
      const count = (progress.failure?.count ?? 0) + 1;
      const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** (count - 1), MAX_BACKOFF_MS);
      const problem = problemOf(error);
      if (problem !== progress.failure?.problem) {
        this.logger?.warn(`The model ${pin.model} is not available. ${problem}`);
      }
      const isOfLoading = this.store.isPrepared(pin);
      progress.failure = { problem, count, retryAt: performance.now() + backoff, isOfLoading };
    }
  }

  private async obtainAndLoad(pin: BuiltInModel): Promise<void> {
    const { signal } = this.stopping;
    if (!this.store.isPrepared(pin)) {
      await this.store.obtain(pin, signal);
      this.logger?.log(`The model ${pin.model} is downloaded and prepared.`);
    }
    const path = this.store.preparedPath(pin);
    await this.pool.run({ path, step: 'load' }, [undefined], { signal, background: true });
  }

  private isUsable(pin: BuiltInModel): boolean {
    const { isLoaded, failure } = this.progressOf(pin);
    return isLoaded === true || (!failure?.isOfLoading && this.store.isPrepared(pin));
  }

  private notReady(pin: BuiltInModel): ModelFailure {
    const status = this.status(pin);
    // While it tries again with no hub, "0% downloaded" would hide the cause.
    const isRetrying = status.problem !== null && status.receivedBytes === 0;
    return new ModelFailure(
      'not-ready',
      describeStatus(isRetrying && this.enabled ? { ...status, state: 'failed' } : status),
    );
  }

  private progressOf(pin: BuiltInModel): Progress {
    const key = `${pin.model} ${pin.revision} ${pin.sha256}`;
    const progress = this.progress.get(key) ?? {};
    this.progress.set(key, progress);
    return progress;
  }
}

/** Reports quote this, so it leaves out the paths of this machine. */
function problemOf(error: unknown): string {
  const { message, code, syscall } = error as NodeJS.ErrnoException;
  return syscall ? `FOOTNOTE_MODEL_DIR cannot be used (${code}).` : message;
}

async function unlessAborted(work: Promise<void>, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  await new Promise<void>((resolve) => {
    const end = () => {
      signal.removeEventListener('abort', end);
      resolve();
    };
    signal.addEventListener('abort', end);
    void work.then(end);
  });
  signal.throwIfAborted();
}
