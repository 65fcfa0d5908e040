import { once } from 'node:events';
import { createServer } from 'node:http';
import { AddressGuard, mayReach } from '../../../common/http/address-guard.js';
import { post } from './post.js';

const REFUSED = { responseStatus: null, error: 'ADDRESS_REFUSED' };
const seen = [];
const server = createServer(({ url, headers }, response) => {
  seen.push(`${headers.host.split(':')[0]}${url}`);
  if (url === '/moved') response.writeHead(307, { location: '/' }).end();
  if (url === '/endless') response.writeHead(200).write('…');
  if (url === '/busy') response.writeHead(429, { 'retry-after': '120' }).end();
  if (url === '/upgrade') response.writeHead(101, { upgrade: 'x', connection: 'upgrade' }).end();
  if (url === '/') response.writeHead(204).end();
});

beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
beforeEach(() => seen.splice(0));
afterAll(() => server.close().closeAllConnections());

/** Each look-up takes the next answer. */
function guard(allowed, ...answers) {
  const resolve = async () => answers.shift().map((address) => ({ address, family: 4 }));
  return new AddressGuard(allowed, resolve);
}
const open = () => guard(['127.0.0.1/32'], ['127.0.0.1']);

function send(through, path = '/', timeoutMs = 60_000) {
  const url = new URL(`http://hook.test:${server.address().port}${path}`);
  return post(through, { url, headers: {}, body: '{}', timeoutMs });
}

describe('the rule for addresses', () => {
  it.each([
    ...['127.0.0.1', '0.0.0.0', '10.1.2.3', '172.16.0.1', '192.168.1.1', '169.254.1.1'],
    ...['100.64.0.1', '198.18.0.1', '224.0.0.1', '255.255.255.255'],
    ...['::1', '::', 'fd00::1', 'fe80::1%eth0', 'fec0::1', '::ffff:10.1.2.3', '::7f00:1'],
    ...['64:ff9b::a01:203', '2002:a01:203::'],
  ])('refuses %s', (address) => {
    expect(mayReach(address, [])).toBe(false);
  });

  it.each(['172.32.0.1', '::ffff:172.32.0.1', '2a00::1'])('passes the public %s', (address) => {
    expect(mayReach(address, [])).toBe(true);
  });

  it('passes the networks that the operator allows, and no others', () => {
    const passes = (address) => mayReach(address, ['10.1.0.0/16', 'fd00::/64']);
    expect(['10.1.2.3', '::ffff:10.1.2.3', 'fd00::1'].map(passes)).toEqual([true, true, true]);
    expect(['10.2.0.1', 'fd01::1'].map(passes)).toEqual([false, false]);
  });
});

describe('an attempt', () => {
  it('is not made if any address of the name is refused', async () => {
    expect(await send(guard([], ['127.0.0.1']))).toEqual(REFUSED);
    expect(await send(guard(['127.0.0.1/32'], ['127.0.0.1', '127.0.0.2']))).toEqual(REFUSED);
    expect(seen).toEqual([]);
  });

  it('goes to the address that was checked, and checks again the next time', async () => {
    const changing = guard(['127.0.0.1/32'], ['127.0.0.1'], ['127.0.0.2']);
    expect((await send(changing)).responseStatus).toBe(204);
    expect(await send(changing)).toEqual(REFUSED);
    expect(seen).toEqual(['hook.test/']);
  });

  it('follows no redirect', async () => {
    expect((await send(open(), '/moved')).responseStatus).toBe(307);
    expect(seen).toEqual(['hook.test/moved']);
  });

  it.each([
    ['/endless', { responseStatus: 200 }],
    ['/busy', { responseStatus: 429, retryAfterMs: 120_000 }],
    ['/upgrade', { error: 'UNREACHABLE' }],
  ])('comes to an end at %s', async (path, attempt) => {
    expect(await send(open(), path)).toMatchObject(attempt);
  });

  it('gives up on a silent receiver, and on a name that does not resolve', async () => {
    expect((await send(open(), '/silent', 50)).error).toBe('TIMED_OUT');
    const unknown = new AddressGuard([], () => Promise.reject(new Error('ENOTFOUND')));
    expect((await send(unknown)).error).toBe('UNREACHABLE');
  });
});
