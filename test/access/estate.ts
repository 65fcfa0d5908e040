import { accepted, type Api, Deployment, installRelease, until } from '../support/index.js';
import { SITE_ORIGIN, visitorOf } from '../support/visitors.js';
import { WebhookReceiver } from '../support/webhook-receiver.js';
import { graphqlOperations } from './graphql-operations.js';
import { mcpOperations } from './mcp-operations.js';
import { restOperations } from './rest-operations.js';

const ROUTE_PRELOAD = new URL('route-preload.js', import.meta.url).href;
const PROJECT = 'owners';
/** In the text of everything that the project holds, and in no request. */
const PRIVATE_WORD = 'zanzibar';
const manual = (port: number) =>
  `# ${PRIVATE_WORD}\n\nThe ${PRIVATE_WORD} gateway listens on port ${port}.\n`;

/** Others can no longer be tried once these have run. */
const DESTROYS =
  /^(delete|discard|revoke|retire|erase|rollBack|createVaultTombstone|setAccessList)/;

export type Estate = Awaited<ReturnType<typeof startEstate>>;

/** A service with a project that holds one of everything, a key for each role, and all operations. */
export async function startEstate() {
  const receiver = await WebhookReceiver.start();
  const env = {
    ...WebhookReceiver.env,
    FOOTNOTE_SOURCE_ALLOWED_NETWORKS: '127.0.0.1/32',
    FOOTNOTE_RATE_LIMIT: '100000',
  };
  const site = await Deployment.start({ env, nodeArgs: ['--import', ROUTE_PRELOAD] });
  const stop = () => Promise.all([site.stop(), receiver.stop()]);
  try {
    const callers = { nobody: site.api.as() };
    for (const role of ['asker', 'curator', 'reviewer', 'admin', 'operator', 'monitor'])
      callers[role] = await site.keyFor({ project: PROJECT, roles: [role] });
    const things = await furnish(site, callers, receiver.url);
    callers['visitor'] = await settledVisitor(site, things.widgetId);
    const operations = [
      ...(await restOperations(site)),
      ...(await graphqlOperations(site.api)),
      ...(await mcpOperations(site.api)),
    ];
    const harm = ({ reads, name }) => (reads ? 0 : DESTROYS.test(name) ? 2 : 1);
    return {
      site,
      callers,
      /** Reads come first, and what destroys last. */
      operations: operations.sort((a, b) => harm(a) - harm(b)),
      known: { ...PLAIN_VALUES, ...things, url: receiver.url },
      /** Nobody outside the project may be told any of these. */
      secrets: [PRIVATE_WORD, ...Object.values(things).filter((id) => String(id).length > 30)],
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}

const PLAIN_VALUES = {
  projectId: PROJECT,
  scope: 'manuals',
  corpusScope: ['manuals'],
  scopes: ['manuals'],
  origins: [SITE_ORIGIN],
  documentId: 'gateway.md',
  body: '# Another text\n\nIt says little.\n',
  content: Buffer.from('Another text.').toString('base64'),
  question: 'Which port does the gateway listen on?',
  query: 'gateway port',
  statement: 'The gateway listens on port 1.',
  roles: ['asker'],
  suite: 'ports',
  decision: 'reject',
  rating: 'helpful',
  startOffset: 0,
  endOffset: 20,
};

async function furnish(site: Deployment, { admin, asker, curator }, receiverUrl: string) {
  const { scope, documentId, question, suite } = PLAIN_VALUES;
  const registering = made(admin, 'webhooks', { url: `${receiverUrl}/${PRIVATE_WORD}` });
  const { releaseId } = await installRelease(site, { bundle: { highImpactScopes: [scope] } });
  const { documentVersion } = await admin.putDocument(documentId, manual(8443), { scope });
  const { task } = await asker.ask(`Which port does the ${PRIVATE_WORD} gateway listen on?`, {
    scope,
  });
  const { taskId, corpusVersion } = task;
  const lost = (await asker.ask(question, { scope })).task;
  const waiting = (await asker.ask('Who painted the Sistine ceiling?', { scope })).task;
  const [{ handoffId }] = accepted(await admin.get('/v1/handoffs')).items;
  // Makes the answer stale.
  await admin.putDocument(documentId, manual(9443), { scope });

  const noteId = `note-${taskId.slice(-32)}`;
  await site.sql(`INSERT INTO notes VALUES ($1, $2, $3, $4, $5, '[]')`, [
    noteId,
    PROJECT,
    taskId,
    [scope],
    PRIVATE_WORD,
  ]);

  const cases = [{ id: 'port', question, answerable: false }];
  const { suiteId } = await made(admin, 'suites', { name: suite, scope, cases });
  const { evaluationId } = await made(admin, 'evaluations', { scope, suite });
  const { replayId } = await made(asker, `research-tasks/${taskId}/replays`);
  accepted(await admin.put(`/v1/corpora/${scope}/required-suite`, { suite }));
  const [{ decisionId }] = accepted(await site.api.get('/v1/release-decisions')).items;

  const { recoveryId, previewSha256 } = await loseAndRecover(site, lost.taskId);
  const { holdId } = await made(site.api, 'vault/holds', {
    projectId: PROJECT,
    taskId,
    reason: 'audit',
  });

  const { widgetId } = await made(admin, 'widgets', { scopes: [scope], origins: [SITE_ORIGIN] });
  const source = { scope, url: `${receiverUrl}/${PRIVATE_WORD}/`, schedule: 'manual' };
  const { sourceId } = await made(admin, 'sources', source);
  const { ingestionId } = await made(curator, 'ingestions', { scope, dryRun: true });

  const { webhookId } = await registering;
  const { deliveryId } = await made(admin, `webhooks/${webhookId}/pings`);
  const { keyId } = await site.keyFor({ project: PROJECT, subject: PRIVATE_WORD });
  return {
    ...{ taskId, corpusVersion, documentVersion, handoffId, noteId, webhookId, deliveryId, keyId },
    ...{
      releaseId,
      suiteId,
      evaluationId,
      replayId,
      decisionId,
      recoveryId,
      previewSha256,
      holdId,
      sourceId,
      ingestionId,
    },
    widgetId,
    lostTaskId: lost.taskId,
    sha256: lost.result.artifact.sha256,
    expectedVersion: waiting.version,
    cases,
  };
}

/** `known` has what it names in place of the asker's task and the old version of the document. */
async function settledVisitor(site: Deployment, widgetId: string) {
  const { scope, question } = PLAIN_VALUES;
  const visitor = await visitorOf(site.api, widgetId);
  const { taskId } = (await visitor.ask(question, { scope })).task;
  const [{ documentVersion }] = accepted(await visitor.get(`/v1/corpora/${scope}/documents`)).items;
  return Object.assign(visitor, { known: { taskId, documentVersion } });
}

async function loseAndRecover(site: Deployment, taskId: string) {
  const receipt = `/v1/vault/receipts/${taskId}`;
  await until(async () => (await site.api.get(receipt)).body.status === 'archived');
  await site.sql('DELETE FROM tasks WHERE id = $1', [taskId]);
  const { recoveryId } = await made(site.api, 'vault/recoveries', { taskId });
  const recovery = `vault/recoveries/${recoveryId}`;
  const preview = await until(async () => (await made(site.api, `${recovery}/imports`)).preview);
  await made(site.api, `${recovery}/promotion`, { previewSha256: preview.sha256 });
  return { recoveryId, previewSha256: preview.sha256 };
}

async function made(api: Api, path: string, body?: object) {
  return accepted(await api.post(`/v1/${path}`, body));
}
