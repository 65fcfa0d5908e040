import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { Deployment, ROOT, run } from '../support/index.js';

const SUITE = join(ROOT, 'node_modules/@modelcontextprotocol/conformance/dist/index.js');
const PRELOAD = new URL('../support/glob-sync-preload.js', import.meta.url).href;

/** The others need the suite's own example tools, prompts and resources, a session, or a capability that is not declared. */
const SCENARIOS = [
  'server-initialize',
  'ping',
  'tools-list',
  'resources-list',
  'dns-rebinding-protection',
];

let site: Deployment;
/** The suite cannot send a key, so this adds one and passes all else on, `Host` included. */
const keyholder = createServer((incoming, outgoing) => {
  const headers = { ...incoming.headers, authorization: `Bearer ${site.adminKey}` };
  const forwarded = request(`${site.url}/mcp`, { method: incoming.method, headers }, (reply) =>
    reply.pipe(outgoing.writeHead(Number(reply.statusCode), reply.headers)),
  );
  incoming.pipe(forwarded.on('error', () => outgoing.destroy()));
});

beforeAll(async () => {
  site = await Deployment.start({ role: 'api' });
  await site.api.putDocument('retries.md', 'A task gets five attempts.');
  await once(keyholder.listen(0, '127.0.0.1'), 'listening');
});
afterAll(() => {
  keyholder.close().closeAllConnections();
  return site.stop();
});

it.each(SCENARIOS)('passes the MCP conformance scenario %s', async (scenario) => {
  const url = `http://127.0.0.1:${(keyholder.address() as AddressInfo).port}/mcp`;
  const args = ['--import', PRELOAD, SUITE, 'server', '--url', url, '--scenario', scenario];
  const { code, stdout, stderr } = await run(process.execPath, args, { cwd: site.folder() });
  expect(stdout + stderr).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed/);
  expect(code).toBe(0);
});
