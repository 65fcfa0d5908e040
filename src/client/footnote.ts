import createClient, { type Client } from 'openapi-fetch';
import { Attempt } from './attempt.js';
import { BackOff } from './back-off.js';
import { unreachable } from './footnote-error.js';
import type { paths } from './openapi.generated.js';
import { randomKey } from './random-key.js';
import { readEvents } from './read-events.js';
import type { Ingestion, SavedSource, SourceInput, SyncInput, WaitOptions } from './source.js';
import {
  type Answer,
  type Feedback,
  type FeedbackInput,
  hasEnded,
  hasSettled,
  type Question,
  type TaskEvent,
} from './task.js';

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
  /** Called with each event once, in order. */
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
const POLL_MS = 500;

/** A client of the REST API. It retries through outages, and resumes event streams that drop. */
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

    // A listener gets every event from the first, even if the task has already settled.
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

    return this.withReport(task, signal);
  }

  /** A task as it is now, with its report if that can be read. */
  async read(taskId: string, signal?: AbortSignal): Promise<Answer> {
    const task = await this.call(signal, (init) =>
      this.api.GET('/v1/research-tasks/{taskId}', { ...init, params: { path: { taskId } } }),
    );
    return this.withReport(task, signal);
  }

  /** Rates the report of a task that you asked. A later rating replaces an earlier one. */
  rate(taskId: string, feedback: FeedbackInput, signal?: AbortSignal): Promise<Feedback> {
    const request = { params: { path: { taskId } }, body: feedback };
    return this.call(signal, (init) =>
      this.api.PUT('/v1/research-tasks/{taskId}/feedback', { ...init, ...request }),
    );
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
        // The service answers 204 if `after` is the last event.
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

  /** Stores a source and waits for its first sync. The request is sent once, since a second would be refused. */
  async addSource(input: SourceInput, options: WaitOptions = {}) {
    const attempt = new Attempt(this.url, options.signal);
    const { data } = await this.api
      .POST('/v1/sources', { body: input, fetch: attempt.fetch })
      .finally(() => attempt.end());
    const source = data as SavedSource;
    return {
      source,
      sync: await this.waitForIngestion(source.activeSync?.ingestionId ?? '', options),
    };
  }

  /** Syncs a source now, and waits. A sync that fails is a result, and is not thrown. */
  async syncSource(
    sourceId: string,
    body: SyncInput = {},
    options: WaitOptions = {},
  ): Promise<Ingestion> {
    const { ingestionId } = await this.call(options.signal, (init) =>
      this.api.POST('/v1/sources/{sourceId}/syncs', {
        ...init,
        params: { path: { sourceId } },
        body,
      }),
    );
    return this.waitForIngestion(ingestionId, options);
  }

  /** Resolves once a sync or an upload is neither queued nor running. */
  async waitForIngestion(
    ingestionId: string,
    { onProgress, signal }: WaitOptions = {},
  ): Promise<Ingestion> {
    for (;;) {
      const ingestion = await this.call(signal, (init) =>
        this.api.GET('/v1/ingestions/{ingestionId}', {
          ...init,
          params: { path: { ingestionId } },
        }),
      );
      if (ingestion.status !== 'queued' && ingestion.status !== 'running') return ingestion;
      onProgress?.(ingestion);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      signal?.throwIfAborted();
    }
  }

  private async withReport(task: Answer['task'], signal?: AbortSignal): Promise<Answer> {
    if (task.result?.availability !== 'available') return { task, report: null };
    const params = { path: { taskId: task.taskId } };
    const report = await this.call(signal, (init) =>
      this.api.GET('/v1/research-tasks/{taskId}/report', { ...init, params }),
    );
    return { task, report };
  }

  /** Sends a request, and retries it after transient errors. The request must be safe to repeat. */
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
