import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

export interface ChatBody {
  model: string;
  messages: { role: string; content: string }[];
  tools?: { function: { name: string; parameters: unknown } }[];
  [option: string]: unknown;
}

interface Bodies {
  chat: ChatBody;
  rewrite: ChatBody;
  embedding: { model: string; input: string[] };
  rerank: { model: string; query: string; documents: string[] };
}

type Role = keyof Bodies;

/** `hang` never answers, and `reset` drops the connection. A string body is sent as it is. */
export type Reply =
  { status?: number; headers?: Record<string, string>; body: unknown } | 'hang' | 'reset';

type Script<Body> = Reply | ((body: Body) => Reply | Promise<Reply>);

/** One route: what it was sent, and what it will say. */
class Route<Body> {
  requests: Body[] = [];
  headers: IncomingHttpHeaders[] = [];
  private queue: Script<Body>[] = [];
  private fallback: Script<Body>;

  constructor(private readonly initial: Script<Body>) {
    this.fallback = initial;
  }

  /** Each is used once, in order, before the reply that `always` set. */
  next(...replies: Script<Body>[]): void {
    this.queue.push(...replies);
  }

  always(reply: Script<Body>): void {
    this.fallback = reply;
  }

  reset(): void {
    this.requests = [];
    this.headers = [];
    this.queue = [];
    this.fallback = this.initial;
  }

  async answer(body: unknown, headers: IncomingHttpHeaders): Promise<Reply> {
    this.requests.push(body as Body);
    this.headers.push(headers);
    const script = this.queue.shift() ?? this.fallback;
    return typeof script === 'function' ? script(body as Body) : script;
  }
}

/**
 * An OpenAI-compatible server on loopback. Unscripted, it abstains, rewrites nothing, embeds a text as the bag of
 * its words, and reranks by the words shared with the query.
 */
export class ModelServer {
  readonly chat = new Route<Bodies['chat']>(report());
  /** The requests to the chat route that ask for search queries. */
  readonly rewrite = new Route<Bodies['rewrite']>({
    body: {
      choices: [{ message: { role: 'assistant', content: '' } }],
      usage: { prompt_tokens: 0, completion_tokens: 0 },
    },
  });
  readonly embedding = new Route<Bodies['embedding']>(({ input }) =>
    embeddings(input.map(bagOfWords)),
  );
  readonly rerank = new Route<Bodies['rerank']>(({ query, documents }) =>
    ranking(
      documents.map((text) => words(text).filter((one) => words(query).includes(one)).length),
    ),
  );

  private readonly server = createServer((request, response) => {
    const route = {
      '/v1/chat/completions': this.chat,
      '/v1/embeddings': this.embedding,
      '/v1/rerank': this.rerank,
    }[request.url ?? ''];
    if (!route) return send(response, failure(404, 'File Not Found'));
    json(request)
      .then((body) => (asksForQueries(body) ? this.rewrite : route).answer(body, request.headers))
      .then((reply) => send(response, reply))
      .catch((error) => send(response, failure(500, String(error))));
  });

  static async start(): Promise<ModelServer> {
    const models = new ModelServer();
    await once(models.server.listen(0, '127.0.0.1'), 'listening');
    return models;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/v1`;
  }

  /** The environment that points a service here for these roles. */
  settings(...roles: Role[]): Record<string, string> {
    return Object.fromEntries(
      roles.flatMap((role) => [
        [`FOOTNOTE_${role.toUpperCase()}_URL`, this.url],
        [`FOOTNOTE_${role.toUpperCase()}_MODEL`, `test-${role}`],
        [`FOOTNOTE_${role.toUpperCase()}_KEY`, `${role}-key-for-tests`],
      ]),
    );
  }

  reset(): void {
    for (const route of [this.chat, this.rewrite, this.embedding, this.rerank]) route.reset();
  }

  async stop(): Promise<void> {
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
  }
}

export function completion(message: object, finishReason = 'stop'): Reply {
  const choice = { index: 0, message: { role: 'assistant', ...message } };
  return {
    body: {
      id: 'chatcmpl-1',
      object: 'chat.completion',
      choices: [{ ...choice, finish_reason: finishReason }],
      usage: { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120 },
    },
  };
}

export function says(content: string): Reply {
  return completion({ content });
}

export function calls(name: string, input: unknown): Reply {
  const call = { name, arguments: JSON.stringify(input) };
  const toolCalls = [{ id: 'call_1', type: 'function', function: call }];
  return completion({ content: null, tool_calls: toolCalls }, 'tool_calls');
}

/** A string stands for a claim that quotes itself. */
export function report(...claims: (string | { text: string; quotes: string[] })[]): Reply {
  return calls('submit_report', {
    claims: claims.map((one) => (typeof one === 'string' ? { text: one, quotes: [one] } : one)),
  });
}

export function failure(status: number, message: string, headers?: Record<string, string>): Reply {
  const type = status < 500 ? 'invalid_request_error' : 'server_error';
  return { status, headers, body: { error: { message, type, code: status } } };
}

export function embeddings(vectors: number[][]): Reply {
  const data = vectors.map((embedding, index) => ({ object: 'embedding', index, embedding }));
  return { body: { object: 'list', data } };
}

/** Best first, as rerank servers give them. */
export function ranking(scores: number[]): Reply {
  const results = scores.map((score, index) => ({ index, relevance_score: score }));
  return { body: { results: results.sort((a, b) => b.relevance_score - a.relevance_score) } };
}

export function bagOfWords(text: string): number[] {
  const vector = new Array<number>(256).fill(0);
  for (const word of words(text)) {
    vector[[...word].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 251, 7)] += 1;
  }
  return vector;
}

/** Everything that a chat request shows the model. */
export function promptOf({ messages }: ChatBody): string {
  return messages.map(({ content }) => content).join('\n');
}

function asksForQueries(body: unknown): boolean {
  const [first] = (body as Partial<ChatBody>).messages ?? [];
  return first?.content.startsWith('You turn a question into search queries') ?? false;
}

function words(text: string): string[] {
  return text.toLowerCase().match(/\p{sc=Han}|\w+/gu) ?? [];
}

function send(response: ServerResponse, reply: Reply): void {
  if (reply === 'hang') return;
  if (reply === 'reset') return void response.destroy();
  response.writeHead(reply.status ?? 200, { 'content-type': 'application/json', ...reply.headers });
  response.end(typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body));
}
