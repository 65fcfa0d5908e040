import createClient, { type Client } from 'openapi-fetch';
import { Attempt } from './attempt.js';
import { BackOff } from './back-off.js';
import { unreachable } from './footnote-error.js';
import type { paths } from './openapi.generated.js';
import { readEvents } from './read-events.js';
import { type Answer, hasEnded, hasSettled, type Question, type TaskEvent } from './task.js';

export interface FootnoteOptions {
  /** Such as `http://127.0.0.1:3000`. */
  url: string;
  /** An API key or an access token. A function is called before each request. */
  key: string | (() => string | Promise<string>);
  /** How long to keep trying through one outage or throttling. By default a minute. */
  patienceMs?: number;
}

export interface AskOptions {
  /** By default a random one. With your own, asking again after a crash finds the first task. */
  idempotencyKey?: string;
  /** Hears each event once, in order. */
  onEvent?: (event: TaskEvent) => void;
  /** Stops the waiting. The task goes on. */
  signal?: AbortSignal;
}

export interface EventOptions {
  /** The last version that you have seen. */
  after?: number;
  signal?: AbortSignal;
}

/** Below the idle limit of common proxies. A longer task is followed by its events. */
const WAIT_SECONDS = 20;

export class Footnote {
  /** Every REST route, typed from the OpenAPI document. It retries nothing. */
  readonly api: Client<paths>;
  private readonly url: string;
  private readonly patienceMs: number;

  constructor({ url, key, patienceMs = 60_000 }: FootnoteOptions) {
    if (!/^https?:\/\//i.test(url)) throw new TypeError('url must begin with http:// or https://.');
    if (!key) throw new TypeError('key must be an API key, an access token or a function.');
    this.url = url;
    this.patienceMs = patienceMs;
    this.api = createClient<paths>({ baseUrl: url });
    this.api.use({
      onRequest: async ({ request }) => {
        request.headers.set(
          'authorization',
          `Bearer ${typeof key === 'string' ? key : await key()}`,
        );
      },
    });
  }

  /** Makes one task, however often the request has to be sent, and waits until it settles. */
  async ask(question: Question, options: AskOptions = {}): Promise<Answer> {
    const { idempotencyKey = randomKey(), onEvent, signal } = options;
    const prefer = onEvent ? undefined : `wait=${WAIT_SECONDS}`;
    const header = { 'idempotency-key': idempotencyKey, prefer };
    let task = await this.call(signal, (init) =>
      this.api.POST('/v1/research-tasks', { ...init, params: { header }, body: question }),
    );
    const params = { path: { taskId: task.taskId } };

    // A listener hears every event from the first, even those of a task that has settled.
    let after = onEvent ? undefined : task.version;
    while (!hasSettled(task) || (onEvent && task.version > (after ?? -1))) {
      for await (const event of this.events(task.taskId, { after, signal })) {
        after = event.version;
        onEvent?.(event);
        if (after >= task.version && hasSettled(event)) break;
      }
      task = await this.call(signal, (init) =>
        this.api.GET('/v1/research-tasks/{taskId}', { ...init, params }),
      );
    }

    if (task.result?.availability !== 'available') return { task, report: null };
    const report = await this.call(signal, (init) =>
      this.api.GET('/v1/research-tasks/{taskId}/report', { ...init, params }),
    );
    return { task, report };
  }

  /** A task's events up to its last, with no gap or repeat however often the connection drops. */
  async *events(taskId: string, { after, signal }: EventOptions = {}): AsyncGenerator<TaskEvent> {
    const backOff = new BackOff(this.patienceMs, signal);
    for (;;) {
      const attempt = new Attempt(this.url, signal);
      let fault: unknown = unreachable(this.url);
      try {
        const { data } = await this.api.GET('/v1/research-tasks/{taskId}/events', {
          params: { path: { taskId }, query: { after } },
          parseAs: 'stream',
          fetch: attempt.fetch,
        });
        // The service answers 204 to one who has seen the last event.
        if (!data) return;
        backOff.reset();
        for await (const event of readEvents(attempt.chunksOf(data))) {
          after = event.version;
          yield event;
          if (hasEnded(event)) return;
        }
      } catch (error) {
        fault = error;
      } finally {
        attempt.end();
      }
      await backOff.after(fault);
    }
  }

  /** Only for requests that are safe to repeat. */
  private async call<Data>(
    signal: AbortSignal | undefined,
    send: (init: Pick<Attempt, 'fetch'>) => Promise<{ data?: Data }>,
  ): Promise<Data> {
    const backOff = new BackOff(this.patienceMs, signal);
    for (;;) {
      const attempt = new Attempt(this.url, signal);
      try {
        return (await send({ fetch: attempt.fetch })).data as Data;
      } catch (error) {
        await backOff.after(error);
      } finally {
        attempt.end();
      }
    }
  }
}

/** Browsers withhold crypto.randomUUID from pages served over plain HTTP. */
function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}
