import { once } from 'node:events';
import { createServer } from 'node:http';
import { exchange } from './exchange.js';

const server = createServer(({ url }, response) => {
  if (url === '/') response.end('four');
  if (url === '/dropped') response.destroy();
  if (url === '/cut')
    response.writeHead(200, { 'content-length': 9 }).write('f', () => response.destroy());
  if (url === '/upgrade') response.writeHead(101, { upgrade: 'x', connection: 'upgrade' }).end();
  if (url === '/headers-only') response.writeHead(200).flushHeaders();
});

beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => server.close().closeAllConnections());

function send(path, options = {}) {
  const url = new URL(`http://127.0.0.1:${server.address().port}${path}`);
  const signal = new AbortController().signal;
  return exchange(url, { headers: {}, body: '{}', maxReplyBytes: 4, signal, ...options });
}

describe('an exchange', () => {
  it('gives a body up to its limit, and none beyond', async () => {
    expect(await send('/')).toMatchObject({ status: 200, body: Buffer.from('four') });
    expect(await send('/', { maxReplyBytes: 3 })).toMatchObject({ status: 200, body: null });
  });

  it('does not wait for a body that it will not read', async () => {
    expect((await send('/headers-only', { maxReplyBytes: 0 })).status).toBe(200);
  });

  it.each(['/dropped', '/cut', '/upgrade'])(
    'is unanswered, and not unsent, at %s',
    async (path) => {
      expect((await send(path)).kind).toBe('unanswered');
    },
  );

  it('is unanswered on a connection that was used before', async () => {
    await send('/', { pooled: true });
    expect((await send('/dropped', { pooled: true })).kind).toBe('unanswered');
  });

  it('is unsent if it ends before there is a connection', async () => {
    expect((await send('/', { signal: AbortSignal.abort() })).kind).toBe('unsent');
  });
});
