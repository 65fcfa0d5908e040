import type { components } from './openapi.generated.js';

type Problem = components['schemas']['Problem'];

/** A refusal by the service, or with the code `UNREACHABLE` and the status 0, no reply at all. */
export class FootnoteError extends Error {
  override readonly name = 'FootnoteError';
  readonly status: number;
  readonly code: string;
  /** Finds the request in the service's logs. */
  readonly traceId?: string;
  readonly retryAfterMs?: number;

  constructor(
    message: string,
    details: Pick<FootnoteError, 'status' | 'code' | 'traceId' | 'retryAfterMs' | 'cause'>,
  ) {
    super(message, details);
    this.status = details.status;
    this.code = details.code;
    this.traceId = details.traceId;
    this.retryAfterMs = details.retryAfterMs;
  }

  /** Whether the same request may well succeed later. */
  get transient(): boolean {
    return [0, 429, 502, 503, 504].includes(this.status) && this.code !== 'ARTIFACT_DAMAGED';
  }
}

export function unreachable(url: string, cause?: unknown): FootnoteError {
  const message = `Cannot reach Footnote at ${url}.`;
  return new FootnoteError(message, { status: 0, code: 'UNREACHABLE', cause });
}

/** `body` may be anything, since a proxy can answer in the service's place. */
export function errorFromResponse({ status, headers }: Response, body: unknown): FootnoteError {
  const { code, detail, traceId } = (body ?? {}) as Partial<Problem>;
  const retryAfter = headers.get('retry-after') ?? '';
  const waitMs = Number(retryAfter) * 1000 || Date.parse(retryAfter) - Date.now();
  return new FootnoteError(detail ?? `The server answered ${status}, and not as Footnote does.`, {
    status,
    code: code ?? `HTTP_${status}`,
    traceId,
    retryAfterMs: waitMs > 0 ? waitMs : undefined,
  });
}
