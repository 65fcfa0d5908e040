import { DEFAULT_SCOPE, Deployment } from '../support/index.js';
import { callTool, mcpClient } from '../support/mcp-client.js';

const PUBLIC_URL = 'https://footnote.test';
/** No test sends a token, so nothing is fetched from it. */
const ISSUER = 'https://id.test';

let site: Deployment;
beforeAll(async () => {
  site = await Deployment.create({
    env: {
      FOOTNOTE_PUBLIC_URL: PUBLIC_URL,
      FOOTNOTE_OIDC_ISSUER: ISSUER,
      FOOTNOTE_OIDC_AUDIENCE: `${PUBLIC_URL}/mcp`,
      FOOTNOTE_OIDC_ROLES_CLAIM: 'scope',
      FOOTNOTE_OIDC_ROLE_MAP: 'docs:ask=asker',
    },
  });
  await Promise.all([site.spawn({ role: 'api' }), site.spawn({ role: 'api' })]);
  await site.api.putDocument('retries.md', 'A task gets five attempts.');
});
afterAll(() => site.stop());

it('serves a call at a process that the client has never greeted', async () => {
  const { task } = await callTool(await mcpClient(site.api), 'ask', {
    question: 'How many attempts does a task get?',
    corpusScope: [DEFAULT_SCOPE],
    waitSeconds: 0,
  });
  const params = { name: 'cancel_task', arguments: { taskId: task.taskId } };
  const { text } = await site.api
    .at(String(site.processes[1]?.url))
    .post(
      '/mcp',
      { jsonrpc: '2.0', id: 1, method: 'tools/call', params },
      { headers: { accept: 'application/json, text/event-stream', origin: PUBLIC_URL } },
    );
  expect(text).toContain('"status":"cancelled"');
});

it('names its public URL, and the scope that gives the role', async () => {
  expect((await site.api.as().get('/.well-known/oauth-protected-resource/mcp')).body).toEqual({
    resource: `${PUBLIC_URL}/mcp`,
    resource_name: 'Footnote',
    authorization_servers: [ISSUER],
    bearer_methods_supported: ['header'],
    scopes_supported: ['docs:ask'],
  });
});
