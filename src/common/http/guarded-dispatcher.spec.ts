import { once } from 'node:events';
import { createServer } from 'node:http';
import { request } from 'undici';
import { AddressGuard, RefusedAddress } from './address-guard.js';
import { guardedDispatcher, tunnel } from './guarded-dispatcher.js';

const server = createServer(({ headers }, response) => response.end(headers.host));
server.on('connect', ({ url, headers }, socket) => {
  const status = headers['proxy-authorization'] === `Basic ${btoa('me:a@b')}` ? 200 : 407;
  socket.write(`HTTP/1.1 ${status} Said\r\n\r\n`);
  socket.once('data', () => socket.end(url)).on('end', () => socket.end());
});

beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => server.close().closeAllConnections());

it('connects to the address that was checked, and checks each new connection', async () => {
  const answers = ['127.0.0.1', '127.0.0.2'];
  const resolve = async () => [{ address: answers.shift(), family: 4 }];
  const dispatcher = guardedDispatcher(new AddressGuard(['127.0.0.1/32'], resolve), 60_000);
  const host = `docs.test:${server.address().port}`;
  const get = () => request(`http://${host}/`, { dispatcher, reset: true });
  expect(await (await get()).body.text()).toBe(host);
  await expect(get()).rejects.toBeInstanceOf(RefusedAddress);
  await dispatcher.destroy();
});

it('asks a proxy for a tunnel to an address, and says when it is refused', async () => {
  const { port } = server.address();
  const through = (login) =>
    tunnel(new URL(`http://${login}127.0.0.1:${port}`), { address: '127.0.0.1', port }, 60_000);
  const socket = await through('me:a%40b@');
  socket.write('hello');
  expect(String(await once(socket, 'data'))).toBe(`127.0.0.1:${port}`);
  socket.destroy();
  await expect(through('')).rejects.toMatchObject({ code: 'the proxy answered 407' });
});
