import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { ServiceClient } from './service-client.js';

type Step = (response: ServerResponse) => void;

let server: Server;
let requests: IncomingMessage[];

/** A server that misbehaves in a set order, as the real one cannot be made to. */
async function clientOf(...steps: Step[]) {
  requests = [];
  server = createServer((request, response) => steps[requests.push(request) - 1](response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return new ServiceClient(`http://127.0.0.1:${(server.address() as AddressInfo).port}`, 'key');
}

const reply =
  (status: number, body?: object, headers = {}): Step =>
  (response) =>
    response.writeHead(status, headers).end(JSON.stringify(body));
const hangUp: Step = (response) => response.destroy();

afterEach(() => server.close().closeAllConnections());

it('waits out a 429, even on a POST', async () => {
  const client = await clientOf(reply(429, {}, { 'retry-after': '0.01' }), reply(200, { ok: 1 }));
  expect(await client.post('/')).toEqual({ ok: 1 });
});

it('gives up at once when told to come back tomorrow', async () => {
  const problem = { code: 'BACKLOG_FULL', detail: 'Try later.', traceId: 't' };
  const client = await clientOf(reply(429, problem, { 'retry-after': '86400' }));
  await expect(client.post('/')).rejects.toMatchObject({
    code: 'BACKLOG_FULL',
    message: 'Try later.',
  });
});

it('repeats a dropped POST only if it has an idempotency key', async () => {
  const client = await clientOf(hangUp, hangUp, reply(503), reply(200, { ok: 1 }));
  await expect(client.post('/')).rejects.toThrow('Cannot reach Footnote');
  expect(await client.post('/', { header: { 'idempotency-key': 'k' } })).toEqual({ ok: 1 });
  expect(requests).toHaveLength(4);
});

it('waits out a restart that interrupts its very first request', async () => {
  const client = await clientOf(hangUp, hangUp, hangUp, hangUp, hangUp, reply(200, { ok: 1 }));
  expect(await client.get('/')).toEqual({ ok: 1 });
});

it('follows cursors to the last page', async () => {
  const client = await clientOf(
    reply(200, { items: [1], nextCursor: 'a b' }),
    reply(200, { items: [2], nextCursor: null }),
  );
  expect(await client.list('/things', {})).toEqual([1, 2]);
  expect(requests.map(({ url }) => url)).toEqual([
    '/things?limit=100',
    '/things?limit=100&cursor=a%20b',
  ]);
});

it('sends an id as one segment of the path, and leaves out what is not given', async () => {
  const client = await clientOf(reply(200, {}));
  await client.get('/things/{id}', { path: { id: 'a/b?.md' }, query: { at: undefined } });
  expect(requests[0].url).toBe('/things/a%2Fb%3F.md');
});
