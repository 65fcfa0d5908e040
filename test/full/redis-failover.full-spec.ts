import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { DataDirectory } from '../../src/common/data-directory/index.js';
import { Deployment } from '../support/index.js';
import { MANUAL, QUESTION } from '../support/task-history.js';
import { TestRedis } from '../support/test-servers.js';

let site: Deployment;
let successor: TestRedis;
let primaryPort: number;

/** As a DNS name does, it leads new connections to the primary and leaves open ones where they are. */
const endpoint = createServer((socket) => {
  pipeline(socket, connect(primaryPort, '127.0.0.1'), socket, () => undefined);
});

beforeAll(async () => {
  site = await Deployment.create();
  successor = new TestRedis(new DataDirectory(site.folder()));
  await Promise.all([successor.start(), once(endpoint.listen(0, '127.0.0.1'), 'listening')]);
});
afterAll(async () => {
  endpoint.close();
  await successor.stop('SIGKILL');
  await site.stop();
});

it('answers without a restart after its Redis has become a read-only replica', async () => {
  const [first, second] = [new URL(site.redis.url), new URL(successor.url)];
  primaryPort = Number(first.port);
  await site.redis.call('CONFIG', 'SET', 'masterauth', second.password);
  await successor.call('ACL', 'SETUSER', 'default', `>${first.password}`);
  const { port } = endpoint.address() as AddressInfo;
  await site.spawn({ env: { REDIS_URL: Object.assign(first, { port }).href } });
  await site.api.putDocument('courier.md', MANUAL);
  expect((await site.api.ask(QUESTION)).task.status).toBe('completed');

  primaryPort = Number(second.port);
  await site.redis.call('REPLICAOF', second.hostname, second.port);

  expect((await site.api.ask(QUESTION)).task.status).toBe('completed');
});
