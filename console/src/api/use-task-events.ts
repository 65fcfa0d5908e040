import type { ResultOf } from 'gql.tada';
import { print } from 'graphql';
import { createClient } from 'graphql-sse';
import { useEffect, useState } from 'preact/hooks';
import { dataOf, graphql } from './graphql';
import { pause } from './http';
import { authorization } from './session';

const TASK_EVENTS = graphql(`
  subscription TaskEvents($taskId: ID!, $afterVersion: Int) {
    taskEvents(taskId: $taskId, afterVersion: $afterVersion) {
      version
      status
      stage
    }
  }
`);

type Events = ResultOf<typeof TASK_EVENTS>;

const ENDED = ['completed', 'no_answer', 'failed', 'cancelled'];
const MAX_BACK_OFF_MS = 5000;

export const hasEnded = ({ status }: { status: string }) => ENDED.includes(status);

/**
 * The newest event after `version`. graphql-sse would reconnect with the variables that it began
 * with, so its retries are off, and each new subscription names the last version seen.
 */
export function useTaskEvents(taskId: string, version: number, enabled: boolean) {
  const [latest, setLatest] = useState<Events['taskEvents']>();
  const [dropped, setDropped] = useState(false);

  useEffect(() => {
    if (!enabled) return;
    const mounted = new AbortController();
    const client = createClient({
      url: 'graphql/stream',
      headers: () => authorization(),
      retryAttempts: 0,
      on: { connected: () => setDropped(false) },
    });

    async function follow(afterVersion: number) {
      for (let failures = 0; !mounted.signal.aborted; failures++) {
        const request = { query: print(TASK_EVENTS), variables: { taskId, afterVersion } };
        try {
          for await (const result of client.iterate<Events, never>(request)) {
            const event = dataOf(result).taskEvents;
            setLatest(event);
            if (hasEnded(event)) return;
            afterVersion = event.version;
            failures = 0;
          }
        } catch {
          setDropped(true);
        }
        await pause(Math.min(250 * 2 ** failures, MAX_BACK_OFF_MS));
      }
    }

    void follow(version);
    return () => {
      mounted.abort();
      client.dispose();
    };
  }, [taskId, enabled]);

  return { latest, dropped: enabled && dropped };
}
