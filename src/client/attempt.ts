import { refusal, unreachable } from './footnote-error.js';

/** Three missed heartbeats. A connection can die with no word to either end. */
const SILENCE_MS = 45_000;

/** One try at one request. It ends when its caller aborts, or when nothing arrives for too long. */
export class Attempt {
  private readonly connection = new AbortController();
  private silence?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly url: string,
    private readonly caller?: AbortSignal,
  ) {
    caller?.throwIfAborted();
    caller?.addEventListener('abort', this.end);
    this.expectMore();
  }

  /** Gives only a success. JSON is read here, so that a reply cut short counts as a network fault. */
  readonly fetch = async (request: Request): Promise<Response> => {
    const response = await this.overNetwork(fetch(request, { signal: this.connection.signal }));
    const type = response.headers.get('content-type') ?? '';
    if (response.status === 204 || (response.ok && type.includes('event-stream'))) return response;
    const text = await this.overNetwork(response.text());
    if (response.ok && type.includes('json')) return new Response(text, response);
    throw refusal(response, type.includes('json') ? JSON.parse(text) : undefined);
  };

  async *chunksOf(body: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
    // Safari cannot iterate a stream.
    const reader = body.getReader();
    for (;;) {
      const { value } = await this.overNetwork(reader.read());
      if (!value) return;
      this.expectMore();
      yield value;
    }
  }

  /** Closes the connection, if a reply is still coming. */
  readonly end = (): void => {
    clearTimeout(this.silence);
    this.caller?.removeEventListener('abort', this.end);
    this.connection.abort();
  };

  private expectMore(): void {
    clearTimeout(this.silence);
    this.silence = setTimeout(this.end, SILENCE_MS);
  }

  private overNetwork<T>(step: Promise<T>): Promise<T> {
    return step.catch((cause: unknown) => {
      throw unreachable(this.url, cause);
    });
  }
}
