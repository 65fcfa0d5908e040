import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { jest } from '@jest/globals';
import { Footnote } from './footnote.js';

type Step = (response: ServerResponse) => void;

const question = { question: 'Which port?', corpusScope: ['docs'] };
let server: Server;
let paths: string[];

/** A server that misbehaves in a set order, as the real one cannot be made to. */
async function clientOf(...steps: Step[]) {
  paths = [];
  server = createServer((request, response) => steps[paths.push(request.url) - 1](response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return new Footnote({
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    key: 'key',
  });
}

const json =
  (status: number, body: object, headers = {}): Step =>
  (response) =>
    response
      .writeHead(status, { 'content-type': 'application/json', ...headers })
      .end(JSON.stringify(body));
const page =
  (status: number): Step =>
  (response) =>
    response.writeHead(status, { 'content-type': 'text/html' }).end('<h1>Proxy</h1>');
const stream =
  (text: string): Step =>
  (response) =>
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(text);
const event = (version: number, status: string) =>
  `data: ${JSON.stringify({ version, status })}\n\n`;

afterEach(() => {
  jest.useRealTimers();
  server.close().closeAllConnections();
});

it("waits out throttling and a proxy's error page", async () => {
  const task = { taskId: 't', status: 'cancelled', result: null };
  const footnote = await clientOf(
    json(429, {}, { 'retry-after': '0.01' }),
    page(502),
    json(200, task),
  );

  expect(await footnote.ask(question)).toEqual({ task, report: null });
});

it.each(['86400', new Date(Date.now() + 86_400_000).toUTCString()])(
  'gives up at once when told to come back tomorrow (%#)',
  async (when) => {
    const footnote = await clientOf(json(429, { code: 'BACKLOG_FULL' }, { 'retry-after': when }));

    await expect(footnote.ask(question)).rejects.toMatchObject({ code: 'BACKLOG_FULL' });
  },
);

it('gives no report where it has been withdrawn, as the CLI and MCP do', async () => {
  const task = { taskId: 't', status: 'completed', result: { availability: 'withdrawn' } };
  const footnote = await clientOf(json(200, task));

  expect(await footnote.ask(question)).toEqual({ task, report: null });
});

it('says so when something else answers at the address', async () => {
  const footnote = await clientOf(page(200));

  await expect(footnote.ask(question)).rejects.toThrow('not as Footnote does');
});

it('leaves a stream that has gone silent, and drops its half-sent event', async () => {
  const footnote = await clientOf(
    stream(`${event(0, 'queued')}data: {"vers`),
    stream(event(1, 'cancelled')),
  );
  jest.useFakeTimers({
    advanceTimers: true,
    doNotFake: ['nextTick', 'setImmediate', 'queueMicrotask'],
  });
  const versions = [];

  for await (const { version } of footnote.events('t')) {
    versions.push(version);
    jest.advanceTimersByTime(45_000);
  }

  expect(versions).toEqual([0, 1]);
  expect(paths).toEqual(['/v1/research-tasks/t/events', '/v1/research-tasks/t/events?after=0']);
});
