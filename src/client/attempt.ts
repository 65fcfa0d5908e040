import { errorFromResponse, unreachable } from './footnote-error.js';

/** Three missed heartbeats. A connection can die with no word to either end. */
const IDLE_TIMEOUT_MS = 45_000;

/** One try at one request. It ends when its caller aborts, or when nothing arrives for too long. */
export class Attempt {
  private readonly connection = new AbortController();
  private idleTimer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly url: string,
    private readonly callerSignal?: AbortSignal,
  ) {
    callerSignal?.throwIfAborted();
    callerSignal?.addEventListener('abort', this.end);
    this.resetIdleTimer();
  }

  /**
   * Throws unless the reply is a success. JSON is read here, so that a truncated reply counts as a
   * network fault.
   */
  readonly fetch = async (request: Request): Promise<Response> => {
    const response = await this.wrapNetworkError(
      fetch(request, { signal: this.connection.signal }),
    );
    const type = response.headers.get('content-type') ?? '';
    if (response.status === 204 || (response.ok && type.includes('event-stream'))) return response;
    const text = await this.wrapNetworkError(response.text());
    if (response.ok && type.includes('json')) return new Response(text, response);
    throw errorFromResponse(response, type.includes('json') ? JSON.parse(text) : undefined);
  };

  async *chunksOf(body: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
    // Safari cannot iterate a stream.
    const reader = body.getReader();
    for (;;) {
      const { value } = await this.wrapNetworkError(reader.read());
      if (!value) return;
      this.resetIdleTimer();
      yield value;
    }
  }

  /** Closes the connection, if a reply is still coming. */
  readonly end = (): void => {
    clearTimeout(this.idleTimer);
    this.callerSignal?.removeEventListener('abort', this.end);
    this.connection.abort();
  };

  private resetIdleTimer(): void {
    clearTimeout(this.idleTimer);
    this.idleTimer = setTimeout(this.end, IDLE_TIMEOUT_MS);
  }

  private wrapNetworkError<T>(step: Promise<T>): Promise<T> {
    return step.catch((cause: unknown) => {
      throw unreachable(this.url, cause);
    });
  }
}
