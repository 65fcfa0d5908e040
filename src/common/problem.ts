/**
 * An expected refusal. Every interface shows the same `code`, and a `detail` that tells the
 * caller what to do. Anything else that is thrown reaches the caller as a bare 500 or 503.
 */
export class Problem extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
    readonly headers: Readonly<Record<string, string>> = {},
  ) {
    super(detail);
  }

  static invalid(detail: string, code = 'INVALID_REQUEST'): Problem {
    return new Problem(400, code, detail);
  }

  static forbidden(detail: string): Problem {
    return new Problem(403, 'FORBIDDEN', detail);
  }

  static notFound(code: string, detail: string): Problem {
    return new Problem(404, code, detail);
  }

  static conflict(code: string, detail: string): Problem {
    return new Problem(409, code, detail);
  }

  static tooMany(code: string, detail: string, retryAfterSeconds: number): Problem {
    return new Problem(429, code, detail, { 'retry-after': String(retryAfterSeconds) });
  }
}
