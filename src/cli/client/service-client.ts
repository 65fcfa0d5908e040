import { createFinalURL, createQuerySerializer, defaultPathSerializer } from 'openapi-fetch';
import { Footnote, type TaskEvent } from '../../client/index.js';
import type { Page } from '../../common/api/index.js';
import { OperatorError } from '../../common/operator-error.js';
import { Connection } from './connection.js';
import type { Input, InputArgument, Item, ListRoute, Reply, Route } from './routes.js';
import { serviceKey, serviceUrl } from './service-address.js';

interface AnyInput {
  path?: Record<string, unknown>;
  query?: Record<string, unknown>;
  header?: Record<string, string>;
  body?: unknown;
}

const MAX_PAGE_SIZE = 100;
const SERIALIZERS = {
  querySerializer: createQuerySerializer(),
  pathSerializer: defaultPathSerializer,
};

/** The service's REST API, by the routes of its OpenAPI document. */
export class ServiceClient {
  private readonly connection: Connection;

  constructor(
    readonly url = serviceUrl(),
    private readonly key = serviceKey(url),
  ) {
    this.connection = new Connection(url);
  }

  get<R extends Route<'get'>>(route: R, ...[input]: InputArgument<'get', R>) {
    return this.json<Reply<'get', R>>('GET', route, input);
  }

  post<R extends Route<'post'>>(route: R, ...[input]: InputArgument<'post', R>) {
    return this.json<Reply<'post', R>>('POST', route, input);
  }

  put<R extends Route<'put'>>(route: R, input: Input<'put', R>) {
    return this.json<Reply<'put', R>>('PUT', route, input);
  }

  patch<R extends Route<'patch'>>(route: R, input: Input<'patch', R>) {
    return this.json<Reply<'patch', R>>('PATCH', route, input);
  }

  delete<R extends Route<'delete'>>(route: R, input: Input<'delete', R>) {
    return this.json<Reply<'delete', R>>('DELETE', route, input);
  }

  async download<R extends Route<'get'>>(route: R, input: Input<'get', R>): Promise<Buffer> {
    return Buffer.from(await (await this.send('GET', route, input)).arrayBuffer());
  }

  /** The items of a paged list: all of them, or the first `maxItems`. */
  async list<R extends ListRoute>(route: R, input: Input<'get', R>, maxItems = Infinity) {
    const items: Item<R>[] = [];
    let cursor: string | null = null;
    do {
      const limit = Math.min(MAX_PAGE_SIZE, maxItems - items.length);
      const query = { ...(input as AnyInput).query, limit, cursor };
      const page: Page<Item<R>> = await this.json('GET', route, { ...input, query });
      items.push(...page.items);
      cursor = page.nextCursor;
    } while (cursor && items.length < maxItems);
    return items;
  }

  /** A task's events after a version, through dropped connections and restarts. */
  events(taskId: string, after: number): AsyncGenerator<TaskEvent> {
    return new Footnote({ url: this.url, key: this.key }).events(taskId, { after });
  }

  private async json<Json>(method: string, route: string, input?: object): Promise<Json> {
    const text = await (await this.send(method, route, input)).text();
    try {
      return JSON.parse(text) as Json;
    } catch {
      throw new OperatorError(`${this.url} did not answer with JSON. Check FOOTNOTE_URL.`);
    }
  }

  private send(method: string, route: string, input: AnyInput = {}): Promise<Response> {
    const { header, body, ...params } = input;
    const url = createFinalURL(route, { baseUrl: this.url, params, ...SERIALIZERS });
    const headers = new Headers({ authorization: `Bearer ${this.key}`, ...header });
    const isJson = body !== undefined && !(body instanceof Uint8Array);
    if (isJson) headers.set('content-type', 'application/json');
    return this.connection.send(url, {
      method,
      headers,
      body: isJson ? JSON.stringify(body) : body,
    });
  }
}
