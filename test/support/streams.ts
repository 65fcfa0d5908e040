import { EventSource } from 'eventsource';
import { createClient } from 'graphql-sse';
import { EVENT_TYPES } from '../../src/modules/tasks/task-state-machine.js';
import type { Api } from './api.js';

export interface SeenEvent {
  type: string;
  version: number;
  [field: string]: unknown;
}

/** A real `EventSource`, which reconnects by itself. `closed` gives the status that stopped it. */
export function openEventSource(api: Api, path: string) {
  const events: SeenEvent[] = [];
  const authorization = api.key ? { authorization: `Bearer ${api.key}` } : {};
  const source = new EventSource(api.url + path, {
    fetch: (url, init) => fetch(url, { ...init, headers: { ...init.headers, ...authorization } }),
  });
  for (const type of EVENT_TYPES) {
    source.addEventListener(type, ({ data, lastEventId }) =>
      events.push({ id: lastEventId, type, ...JSON.parse(data) }),
    );
  }
  const closed = new Promise<number | undefined>((resolve) => {
    source.addEventListener(
      'error',
      ({ code }) => source.readyState === source.CLOSED && resolve(code),
    );
  });
  return { events, closed, close: () => source.close() };
}

const SUBSCRIPTION = `subscription ($taskId: ID!, $afterVersion: Int) {
  taskEvents(taskId: $taskId, afterVersion: $afterVersion) { taskId version type status stage }
}`;

/** The real graphql-sse client. `done` resolves on `complete`. */
export function subscribe(api: Api, taskId: string, afterVersion?: number) {
  const seen = { events: [] as SeenEvent[], errors: [] as unknown[], connections: 0 };
  const client = createClient({
    url: `${api.url}/graphql/stream`,
    headers: { authorization: `Bearer ${api.key}` },
    retryAttempts: 0,
    on: { connected: () => void (seen.connections += 1) },
  });
  const done = (async () => {
    const results = client.iterate<{ taskEvents: SeenEvent }>({
      query: SUBSCRIPTION,
      variables: { taskId, afterVersion },
    });
    for await (const { data, errors = [] } of results) {
      if (data) seen.events.push(data.taskEvents);
      seen.errors.push(...errors);
    }
  })();
  return Object.assign(seen, { done });
}
