import { authorization, expireSession, sessionToken } from './session';

/** What the service says of a refusal, in REST's body or GraphQL's `extensions`. */
export interface Problem {
  code?: string;
  traceId?: string;
  /** In seconds. */
  retryAfter?: number;
}

/** A failed request, with the API's own message. `describeFailure` gives the text to show. */
export class ApiError extends Error {
  constructor(
    /** 0 if no reply came. */
    readonly status: number,
    message: string,
    readonly problem: Problem = {},
  ) {
    super(message);
  }

  /** Whether the same request may well succeed later. */
  get transient(): boolean {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

export interface SendOptions {
  /** A token to use instead of the session's. */
  token?: string | null;
  signal?: AbortSignal;
}

interface Refusal extends Problem {
  detail?: string;
  errors?: { message: string; extensions?: Problem }[];
}

function unreachable(): never {
  throw new ApiError(0, '');
}

/** `path` is relative, so that the console works behind a proxy that adds a prefix. */
export async function request(
  path: string,
  init: RequestInit & { headers?: Record<string, string> } = {},
  token = sessionToken(),
): Promise<Response> {
  const headers = { ...authorization(token), ...init.headers };
  const response = await fetch(path, { ...init, headers }).catch(unreachable);
  if (response.ok) return response;

  if (response.status === 401 && token && token === sessionToken()) expireSession();
  const refusal = ((await response.json().catch(() => null)) ?? {}) as Refusal;
  const [first] = refusal.errors ?? [];
  throw new ApiError(response.status, refusal.detail ?? first?.message ?? '', {
    ...(first?.extensions ?? refusal),
    retryAfter: Number(response.headers.get('retry-after')) || undefined,
  });
}

export async function send<Reply>(
  method: string,
  path: string,
  body: object,
  { token, signal }: SendOptions = {},
): Promise<Reply> {
  const headers = { 'content-type': 'application/json' };
  const init = { method, signal, headers, body: JSON.stringify(body) };
  const response = await request(path, init, token);
  return (await response.json().catch(unreachable)) as Reply;
}

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Retries transient failures with backoff. Use it only for a request that is safe to repeat. */
export async function withRetries<T>(attempt: () => Promise<T>): Promise<T> {
  for (const seconds of [0.3, 1, 2, 4]) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof ApiError && error.transient)) throw error;
      if ((error.problem.retryAfter ?? 0) > 10) throw error;
      await pause(1000 * (error.problem.retryAfter ?? seconds));
    }
  }
  return attempt();
}
