import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, Logger } from '@nestjs/common';
import { inSpan } from '../../../common/spans.js';
import { type ModelEndpoint, ModelSettings } from '../../policy/index.js';
import { ModelFailure } from '../model-failure.js';
import { ModelKeys } from '../model-keys.settings.js';
import { askServer } from './ask-server.js';
import type { ModelRole, ModelServer } from './model-server.js';
import { ServerHealth } from './server-health.js';

const BACKOFF_MS = [200, 800];

export interface CallLimits {
  /** For the whole call, with its retries and waits. */
  timeoutMs: number;
  longestRetryAfterMs: number;
  signal: AbortSignal;
}

/** Sends a body, retrying passing faults. `onFailed` hears of each request that brought no reply. */
export type Post = (body: object, onFailed?: () => void) => Promise<unknown>;

/** Gives each call to a model its key, its deadline and its retries. */
@Injectable()
export class ModelCalls {
  private readonly logger = new Logger(ModelCalls.name);
  private readonly health = new Map<string, ServerHealth>();

  constructor(
    private readonly keys: ModelKeys,
    private readonly settings: ModelSettings,
  ) {}

  /** Rejects with a `ModelFailure`, or with the reason of the caller's own signal. */
  async call<T>(
    role: ModelRole,
    { url, model }: ModelEndpoint,
    limits: CallLimits,
    converse: (post: Post) => Promise<T>,
  ): Promise<T> {
    const server: ModelServer = { role, url, key: this.keyFor(role, url) };
    const health = this.healthOf(`${role} ${url} ${model}`, limits.timeoutMs);
    const allowedMs = Math.ceil(health.allowance(performance.now()));
    const deadline = performance.now() + limits.timeoutMs;
    const timeout = new AbortController();
    const signal = AbortSignal.any([limits.signal, timeout.signal]);
    let timer = setTimeout(() => timeout.abort(), allowedMs);

    const post: Post = async (body, onFailed) => {
      for (let attempt = 0; ; attempt++) {
        const result = await askServer(server, { model, ...body }, signal);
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
      if (failure instanceof ModelFailure) {
        if (!health.failing) this.logger.warn(failure.message);
        health.record(timeout.signal.aborted ? 'timed-out' : 'failed');
      }
      throw failure;
    } finally {
      clearTimeout(timer);
    }
  }

  /** An older release may name another provider, which must not be handed this one's key. */
  private keyFor(role: ModelRole, url: string): string | undefined {
    const configured = this.settings.models[role]?.url ?? url;
    return new URL(configured).origin === new URL(url).origin ? this.keys[role] : undefined;
  }

  private healthOf(server: string, timeoutMs: number): ServerHealth {
    const key = `${server} ${timeoutMs}`;
    const health = this.health.get(key) ?? new ServerHealth(timeoutMs);
    this.health.set(key, health);
    return health;
  }
}
