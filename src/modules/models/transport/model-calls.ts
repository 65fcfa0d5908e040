import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, Logger } from '@nestjs/common';
import { FairQueue } from '../../../common/fair-queue.js';
import { inSpan } from '../../../common/tracing.js';
import { type ModelEndpoint, ModelSettings } from '../../policy/index.js';
import { ModelFailure } from '../model-failure.js';
import { ModelKeys } from '../model-keys.settings.js';
import { askServer } from './ask-server.js';
import { ConcurrencyLimit } from './concurrency-limit.js';
import type { ServerRole, ModelServer } from './model-server.js';
import { ServerHealth } from './server-health.js';

const BACKOFF_MS = [200, 800];

export interface CallLimits {
  /** Callers take turns at a model. For a question, this is `callerKey` of whoever asks it. */
  caller: string;
  /** For the whole call, with its retries and waits. */
  timeoutMs: number;
  longestRetryAfterMs: number;
  signal: AbortSignal;
}

/** Sends a body, retrying passing faults. `onFailed` hears of each request that brought no reply. */
export type Post = (body: object, onFailed?: () => void) => Promise<unknown>;

interface ServerState {
  health: ServerHealth;
  limit: ConcurrencyLimit;
  turns: FairQueue;
}

/** Gives each call to a model its key, its turn, its deadline and its retries. */
@Injectable()
export class ModelCalls {
  private readonly logger = new Logger(ModelCalls.name);
  private readonly servers = new Map<string, ServerState>();

  constructor(
    private readonly keys: ModelKeys,
    private readonly settings: ModelSettings,
  ) {}

  /** Rejects with a `ModelFailure`, or with the reason of the caller's own signal. */
  async call<T>(
    role: ServerRole,
    { url, model }: ModelEndpoint,
    limits: CallLimits,
    converse: (post: Post) => Promise<T>,
  ): Promise<T> {
    const server: ModelServer = { role, url, key: this.keyFor(role, url) };
    const { health, limit, turns } = this.stateOf(`${role} ${url} ${model}`, limits.timeoutMs);
    const allowedMs = Math.ceil(health.allowance(performance.now()));
    const deadline = performance.now() + limits.timeoutMs;
    const timeout = new AbortController();
    const signal = AbortSignal.any([limits.signal, timeout.signal]);
    let timer = setTimeout(() => timeout.abort(), allowedMs);
    let waitedMs = 0;

    const askInTurn = (body: object) => {
      const queuedAt = performance.now();
      const waitedBefore = waitedMs;
      // It stays so for a call whose turn never comes.
      waitedMs = Infinity;
      return turns.run(limits.caller, signal, async () => {
        const [sentAt, alongside] = [performance.now(), turns.active];
        waitedMs = waitedBefore + sentAt - queuedAt;
        const result = await askServer(server, { model, ...body }, signal);
        if (!result.failure) limit.record(performance.now() - sentAt, alongside);
        turns.limit = limit.value;
        return result;
      });
    };

    const post: Post = async (body, onFailed) => {
      for (let attempt = 0; ; attempt++) {
        const result = await askInTurn(body);
        if (result.failure) onFailed?.();
        if (result.failure && signal.aborted) throw result.failure;
        // Any response shows that the server is not silent, and earns it the full time.
        clearTimeout(timer);
        timer = setTimeout(() => timeout.abort(), deadline - performance.now());
        if (!result.failure) return result.reply;

        const backoff = BACKOFF_MS[attempt];
        if (result.failure.kind !== 'down' || backoff === undefined) throw result.failure;
        const asked = result.retryAfterMs;
        const hopeless = asked === undefined ? health.failing : asked > limits.longestRetryAfterMs;
        const wait = asked ?? backoff * (0.5 + Math.random());
        if (hopeless || performance.now() + wait >= deadline) throw result.failure;
        await sleep(wait, undefined, { signal });
      }
    };

    try {
      const result = await inSpan(`model.${role}`, { 'gen_ai.request.model': model }, () =>
        converse(post),
      );
      if (health.failing) this.logger.log(`The ${role} server works again.`);
      health.record('answered');
      return result;
    } catch (error) {
      limits.signal.throwIfAborted();
      const failure = timeout.signal.aborted
        ? new ModelFailure('down', `The ${role} server did not answer within ${allowedMs} ms.`)
        : error;
      // Time spent behind other calls is not the server's silence, and must not shorten theirs.
      const ranOutInQueue = timeout.signal.aborted && waitedMs > allowedMs / 10;
      if (failure instanceof ModelFailure && !ranOutInQueue) {
        if (!health.failing) this.logger.warn(failure.message);
        health.record(timeout.signal.aborted ? 'timed-out' : 'failed');
      }
      throw failure;
    } finally {
      clearTimeout(timer);
    }
  }

  /** An older release may name another provider, which must not be handed this one's key. */
  private keyFor(role: ServerRole, url: string): string | undefined {
    const configured = this.settings.models[role]?.url ?? url;
    return new URL(configured).origin === new URL(url).origin ? this.keys[role] : undefined;
  }

  private stateOf(server: string, timeoutMs: number): ServerState {
    const key = `${server} ${timeoutMs}`;
    let state = this.servers.get(key);
    if (!state) {
      const limit = new ConcurrencyLimit();
      state = { health: new ServerHealth(timeoutMs), limit, turns: new FairQueue(limit.value) };
      this.servers.set(key, state);
    }
    return state;
  }
}
