import { authorization, lapse, sessionToken } from './session';

const UNREACHABLE = 'Footnote cannot be reached.';

export class ApiError extends Error {
  constructor(
    /** 0 if no reply came. */
    readonly status: number,
    message: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
  }

  /** Whether the same request may well succeed later. */
  get transient(): boolean {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

export interface SendOptions {
  /** In place of the session's. */
  token?: string | null;
  signal?: AbortSignal;
}

interface Refusal {
  detail?: string;
  errors?: { message: string }[];
}

/** `path` is relative, so that the console works behind a proxy that adds a prefix. */
export async function send<Reply>(
  method: string,
  path: string,
  body: Blob | object,
  { token = sessionToken(), signal }: SendOptions = {},
): Promise<Reply> {
  const raw = body instanceof Blob;
  const response = await fetch(path, {
    method,
    signal,
    headers: {
      ...authorization(token),
      'content-type': raw ? 'application/octet-stream' : 'application/json',
    },
    body: raw ? body : JSON.stringify(body),
  }).catch(() => undefined);
  const reply: unknown = await response?.json().catch(() => undefined);
  if (!response || (response.ok && !reply)) throw new ApiError(0, UNREACHABLE);
  if (response.ok) return reply as Reply;

  if (response.status === 401 && token && token === sessionToken()) lapse();
  const { detail, errors } = (reply ?? {}) as Refusal;
  throw new ApiError(
    response.status,
    detail ?? errors?.[0]?.message ?? `The server answered ${response.status}.`,
    Number(response.headers.get('retry-after')) || undefined,
  );
}

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** For a request that is safe to repeat. */
export async function withRetries<T>(request: () => Promise<T>): Promise<T> {
  for (const seconds of [0.3, 1, 2, 4]) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof ApiError && error.transient)) throw error;
      if ((error.retryAfterSeconds ?? 0) > 10) throw error;
      await pause(1000 * (error.retryAfterSeconds ?? seconds));
    }
  }
  return request();
}
