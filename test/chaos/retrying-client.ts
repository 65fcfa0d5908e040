import { setTimeout as sleep } from 'node:timers/promises';
import { EventSource } from 'eventsource';
import { EVENT_TYPES } from '../../src/modules/tasks/task-state-machine.js';
import { DEFAULT_SCOPE, type Deployment } from '../support/index.js';
import type { ObservedTask } from './check-tasks.js';

const TERMINAL = /^task\.(completed|no_answer|failed|cancelled)$/;
const GIVE_UP_MS = 180_000;

/** A caller that does what the docs say: it retries under one key, and resumes its stream. */
export class RetryingClient {
  private requests = 0;

  constructor(private readonly site: Deployment) {}

  async submit(key: string, question: string): Promise<ObservedTask> {
    const response = await this.send('/v1/research-tasks', {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'idempotency-key': key },
      body: JSON.stringify({ question, corpusScope: [DEFAULT_SCOPE] }),
    });
    await response.body?.cancel();
    const taskId = response.headers.get('location')?.split('/').at(-1);
    if (!taskId) throw new Error(`A submission was refused with ${response.status}.`);
    return { key, taskId, events: [], connections: 0 };
  }

  async cancel({ taskId }: ObservedTask): Promise<void> {
    await (
      await this.send(`/v1/research-tasks/${taskId}/cancellation`, { method: 'POST' })
    ).body?.cancel();
  }

  /** Resolves to the body of the reply. A retry may repeat the request, so it must be idempotent. */
  async post(path: string) {
    const response = await this.send(path, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: '{}',
    });
    if (!response.ok) throw new Error(`${path} was refused: ${await response.text()}`);
    return response.json();
  }

  /** Resolves at the terminal event. If none comes, it gives up, and the check reports the stream. */
  follow(seen: ObservedTask, onEvent: (type: string) => void): Promise<void> {
    const source = new EventSource('http://any-api-process.invalid', {
      fetch: (_url, init) => {
        seen.connections += 1;
        return this.send(`/v1/research-tasks/${seen.taskId}/events`, init);
      },
    });
    return new Promise((resolve) => {
      const finish = () => {
        clearTimeout(timer);
        source.close();
        resolve();
      };
      const timer = setTimeout(finish, GIVE_UP_MS);
      for (const type of EVENT_TYPES) {
        source.addEventListener(type, ({ data }) => {
          seen.events.push({ type, data: JSON.parse(data) });
          if (TERMINAL.test(type)) finish();
          else onEvent(type);
        });
      }
    });
  }

  /** Takes the API processes in turn. Only an outage is retried: a 500 is a fault of the product. */
  private async send(
    path: string,
    init: RequestInit & { headers?: Record<string, string> },
  ): Promise<Response> {
    const headers = { ...init.headers, authorization: `Bearer ${this.site.adminKey}` };
    for (const deadline = Date.now() + GIVE_UP_MS; Date.now() < deadline; await sleep(200)) {
      init.signal?.throwIfAborted();
      const apis = this.site.processes.filter(
        ({ role, running, url }) => role === 'api' && running && url,
      );
      const { url } = apis[this.requests++ % apis.length];
      const response = await fetch(url + path, { ...init, headers }).catch(() => undefined);
      if (response && ![429, 503].includes(response.status)) return response;
      await response?.body?.cancel();
    }
    throw new Error(`No API process answered ${path}.`);
  }
}
