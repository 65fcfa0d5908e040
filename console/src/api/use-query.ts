import type { TadaDocumentNode } from 'gql.tada';
import { useEffect, useState } from 'preact/hooks';
import { execute } from './graphql';
import { ApiError } from './http';

const RETRY_MS = 2000;

export interface Query<Data> {
  /** The latest data. It stays while newer data loads, and through an outage. */
  data?: Data;
  error?: Error;
  reload: () => void;
}

export function useQuery<Data, Variables>(
  operation: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  refreshMs?: number,
): Query<Data> {
  const load = (signal: AbortSignal) => execute(operation, variables, { signal });
  return useLoaded(load, JSON.stringify(variables), refreshMs);
}

/** Whether asking again may help. A read is safe to repeat even after a fault in the service. */
export function isRetryable(error: unknown): boolean {
  return error instanceof ApiError && (error.transient || error.status >= 500);
}

/** Loads again whenever `key` changes, and keeps trying while the service is away. */
export function useLoaded<Data>(
  load: (signal: AbortSignal) => Promise<Data>,
  key: string,
  refreshMs?: number,
): Query<Data> {
  const [state, setState] = useState<Omit<Query<Data>, 'reload'>>({});
  const [reloads, setReloads] = useState(0);
  const reload = () => setReloads((count) => count + 1);

  useEffect(() => {
    const current = new AbortController();
    let timer: number | undefined;
    load(current.signal).then(
      (data) => {
        if (current.signal.aborted) return;
        setState({ data });
        if (refreshMs) timer = setTimeout(reload, refreshMs);
      },
      (error: unknown) => {
        if (current.signal.aborted) return;
        const willRetry = isRetryable(error);
        setState(({ data }) => ({ data: willRetry ? data : undefined, error: error as Error }));
        const waitMs = willRetry ? RETRY_MS : refreshMs;
        if (waitMs) timer = setTimeout(reload, waitMs);
      },
    );
    return () => {
      current.abort();
      clearTimeout(timer);
    };
  }, [key, reloads, refreshMs]);

  return { ...state, reload };
}
