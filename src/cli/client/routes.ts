import type { components, paths } from '../../client/index.js';

// The types of the OpenAPI document, so that a command which strays from the API does not compile.

export type Schema<Name extends keyof components['schemas']> = components['schemas'][Name];

export type Method = 'get' | 'post' | 'put' | 'patch' | 'delete';

export type Route<M extends Method> = {
  [R in keyof paths]: paths[R] extends Record<M, object> ? R : never;
}[keyof paths];

type JsonIn<Message, Otherwise> = Message extends { content: { 'application/json': infer Json } }
  ? Json
  : Otherwise;

/** `{path, query, header, body}`. A body that is not JSON is bytes. */
export type Input<M extends Method, R extends keyof paths> = paths[R][M] extends {
  parameters: infer Parameters;
  requestBody?: infer Body;
}
  ? Parameters & { body?: JsonIn<Body, Uint8Array> }
  : never;

export type Reply<M extends Method, R extends keyof paths> = paths[R][M] extends {
  responses: infer Responses;
}
  ? JsonIn<Responses[keyof Responses & (200 | 201 | 202)], never>
  : never;

/** The input may be left out where the route needs none. */
export type InputArgument<M extends Method, R extends keyof paths> =
  object extends Input<M, R> ? [input?: Input<M, R>] : [input: Input<M, R>];

export type ListRoute = {
  [R in Route<'get'>]: [Item<R>] extends [never] ? never : R;
}[Route<'get'>];

export type Item<R extends keyof paths> = ItemOf<Reply<'get', R>>;
type ItemOf<Page> = Page extends { items: (infer Each)[]; nextCursor: unknown } ? Each : never;

/** What a list can be narrowed by. */
export type Filters<R extends ListRoute> = Omit<
  NonNullable<paths[R]['get']['parameters']['query']>,
  'limit' | 'cursor'
>;
