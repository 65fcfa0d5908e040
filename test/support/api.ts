/* eslint-disable @typescript-eslint/no-explicit-any -- tests assert on whatever JSON came back */
import { randomUUID } from 'node:crypto';
import { eventually } from './eventually.js';

export const DEFAULT_SCOPE = 'public-engineering-docs';

const SETTLED = ['completed', 'no_answer', 'failed', 'cancelled', 'needs_human'];

export interface Reply {
  status: number;
  headers: Headers;
  /** Parsed if it is JSON, and otherwise the text. */
  body: any;
  text: string;
  bytes: Buffer;
}

export interface CallOptions {
  headers?: Record<string, string>;
  query?: Record<string, string | number | boolean>;
}

export interface Question {
  scope?: string | string[];
  idempotencyKey?: string;
  /** Any further field of the request, such as `limits` or `output`. */
  [field: string]: unknown;
}

/**
 * The HTTP API as one principal sees it. `get`, `post`, `put` and `delete` return any status, and
 * the other methods throw on a refusal.
 */
export class Api {
  constructor(
    private readonly locate: () => string,
    readonly key?: string,
  ) {}

  get url(): string {
    return this.locate();
  }

  /** The same service with another key, or with none. */
  as(key?: string): Api {
    return new Api(this.locate, key);
  }

  /** The same key at another process or a proxy. */
  at(url: string): Api {
    return new Api(() => url, this.key);
  }

  get(path: string, options?: CallOptions): Promise<Reply> {
    return this.call('GET', path, undefined, options);
  }

  post(path: string, body?: unknown, options?: CallOptions): Promise<Reply> {
    return this.call('POST', path, body, options);
  }

  put(path: string, body?: unknown, options?: CallOptions): Promise<Reply> {
    return this.call('PUT', path, body, options);
  }

  delete(path: string, options?: CallOptions): Promise<Reply> {
    return this.call('DELETE', path, undefined, options);
  }

  /** Strings and bytes go as they are, with no content type; anything else goes as JSON. */
  async call(
    method: string,
    path: string,
    body?: unknown,
    options: CallOptions = {},
  ): Promise<Reply> {
    const url = new URL(this.url + path);
    for (const [name, value] of Object.entries(options.query ?? {}))
      url.searchParams.set(name, String(value));
    const headers = new Headers(options.headers);
    if (this.key && !headers.has('authorization'))
      headers.set('authorization', `Bearer ${this.key}`);
    const raw = typeof body === 'string' ? Buffer.from(body) : body;
    const isJson = raw !== undefined && !ArrayBuffer.isView(raw);
    if (isJson && !headers.has('content-type')) headers.set('content-type', 'application/json');

    const response = await fetch(url, {
      method,
      headers,
      body: isJson ? JSON.stringify(raw) : (raw as Buffer),
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const text = bytes.toString();
    const parses = text && /[/+]json\b/.test(response.headers.get('content-type') ?? '');
    return {
      status: response.status,
      headers: response.headers,
      body: parses ? JSON.parse(text) : text,
      text,
      bytes,
    };
  }

  /** Gives `{ data, errors }`. */
  async graphql(query: string, variables?: object): Promise<any> {
    return (await this.post('/graphql', { query, variables })).body;
  }

  /** Stores and publishes. Gives `{ documentVersion, corpusVersion }`. */
  async putDocument(
    documentId: string,
    content: string | Uint8Array,
    { scope = DEFAULT_SCOPE, ...query }: { scope?: string; acl?: string; publish?: boolean } = {},
  ): Promise<any> {
    const path = `/v1/corpora/${scope}/documents/${encodeURIComponent(documentId)}`;
    return accepted(await this.put(path, content, { query }));
  }

  /** Gives the task as it was created. */
  async submit(question: string, options: Question = {}): Promise<any> {
    const { scope = DEFAULT_SCOPE, idempotencyKey = randomUUID(), ...rest } = options;
    const request = { question, corpusScope: [scope].flat(), ...rest };
    const headers = { 'idempotency-key': idempotencyKey };
    return accepted(await this.post('/v1/research-tasks', request, { headers }));
  }

  /** Gives the task once it has this status, or by default once it ends or needs a person. */
  waitForTask(taskId: string, status: string | string[] = SETTLED): Promise<any> {
    return eventually(async () => {
      const task = accepted(await this.get(`/v1/research-tasks/${taskId}`));
      if ([status].flat().includes(task.status)) return task;
      throw new Error(`The task never became ${status}: ${JSON.stringify(task)}`);
    });
  }

  /** `report` is null for a task that ends without one. */
  async ask(question: string, options?: Question): Promise<{ task: any; report: any }> {
    const task = await this.waitForTask((await this.submit(question, options)).taskId);
    const report =
      task.result && accepted(await this.get(`/v1/research-tasks/${task.taskId}/report`));
    return { task, report };
  }
}

/** The body of a 2xx reply. */
export function accepted(reply: Reply): any {
  if (reply.status >= 300) throw new Error(`The service answered ${reply.status}: ${reply.text}`);
  return reply.body;
}

export function problemOf({ status, body }: Reply) {
  return [status, body.code];
}
