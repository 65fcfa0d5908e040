import type { LookupAddress } from 'node:dns';
import { isIPv6, type Socket } from 'node:net';
import { unescape } from 'node:querystring';
import { Agent, buildConnector, Client, type Dispatcher } from 'undici';
import { within } from '../deadline.js';
import { type AddressGuard, mayReach } from './address-guard.js';
import { proxyFor } from './proxy.js';

/**
 * Creates an undici dispatcher that checks every connection with `guard`, including those of
 * redirects. A request fails after `idleTimeoutMs` with no progress.
 */
export function guardedDispatcher(guard: AddressGuard, idleTimeoutMs: number): Dispatcher {
  async function open(target: buildConnector.Options): Promise<Socket> {
    const addresses = await within(idleTimeoutMs, guard.addressesOf(target));
    const url = new URL(`${target.protocol}//${target.host ?? target.hostname}`);
    // An allowed private network is this machine's. Behind a proxy, its addresses may be another's.
    const proxy = addresses.every(({ address }) => mayReach(address, [])) && proxyFor(url);
    if (!proxy) return connect(target, addresses, idleTimeoutMs);
    const { address = '' } = addresses.find(({ family }) => family === 4) ?? addresses[0] ?? {};
    const secure = url.protocol === 'https:';
    const port = Number(url.port) || (secure ? 443 : 80);
    const httpSocket = await tunnel(proxy, { address, port }, idleTimeoutMs);
    return secure ? connect({ ...target, httpSocket }, addresses, idleTimeoutMs) : httpSocket;
  }
  return new Agent({
    headersTimeout: idleTimeoutMs,
    bodyTimeout: idleTimeoutMs,
    connect: (target, done) =>
      void open(target).then(
        (socket) => done(null, socket),
        (error: unknown) => done(error as Error, null),
      ),
  });
}

function connect(target: buildConnector.Options, addresses: LookupAddress[], timeout: number) {
  const connector = buildConnector({
    timeout,
    autoSelectFamily: true,
    lookup: (_hostname, _options, answer) => setImmediate(answer, null, addresses),
  });
  return new Promise<Socket>((resolve, reject) => {
    connector(target, (...[error, socket]) => (error ? reject(error) : resolve(socket)));
  });
}

/**
 * Opens a CONNECT tunnel. The proxy is given the address, since it might resolve the name
 * differently.
 */
export async function tunnel(
  proxy: URL,
  { address, port }: { address: string; port: number },
  timeoutMs: number,
): Promise<Socket> {
  const host = `${isIPv6(address) ? `[${address}]` : address}:${port}`;
  const login = Buffer.from(unescape(`${proxy.username}:${proxy.password}`)).toString('base64');
  const client = new Client(proxy.origin, { headersTimeout: timeoutMs });
  try {
    const headers = { host, ...(proxy.username && { 'proxy-authorization': `Basic ${login}` }) };
    const { statusCode, socket } = await client.connect({ path: host, headers });
    if (statusCode === 200) return socket as Socket;
    socket.on('error', () => undefined).destroy();
    throw Object.assign(new Error('No tunnel.'), { code: `the proxy answered ${statusCode}` });
  } finally {
    await client.close();
  }
}
