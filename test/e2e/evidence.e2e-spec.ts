import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../src/common/hashing.js';
import { saveBundle, verifyOffline } from '../support/bundles.js';
import { accepted, type Deployment, footnote, problemOf } from '../support/index.js';
import { report } from '../support/model-server.js';
import {
  type AgentSite,
  FACT,
  QUESTION,
  startAgentSite,
} from '../support/tool-server/agent-site.js';

let agent: AgentSite;
let site: Deployment;

beforeAll(async () => {
  agent = await startAgentSite();
  site = agent.site;
});
beforeEach(() => agent.models.chat.always(() => report(FACT)));
afterAll(() => agent?.stop());

const evidenceOf = (task, api = site.api) => api.get(`${task.resultUrl}/evidence`);

describe('an evidence bundle', () => {
  it('holds the exact report and the text that it cites, and verifies with no server', async () => {
    const text = `# 网关 🚪\n\n😀 Hello.\n\n${FACT}\n`;
    const { documentVersion } = await site.api.putDocument('门/a b%.md', text, { scope: 'emoji' });
    const { task } = await site.api.ask(QUESTION, { scope: 'emoji' });
    const { files, headers, keys, folder } = await saveBundle(site, task.taskId);
    expect(Object.fromEntries(headers)).toMatchObject({
      'content-type': 'application/zip',
      'cache-control': 'no-store',
    });
    expect(sha256(files.get('data/report.json'))).toBe(task.result.artifact.sha256);
    expect(String(files.get(`data/documents/${documentVersion}.txt`))).toBe(text);

    const saved = await site.cli(['evidence', task.taskId], { cwd: folder });
    const outcome = await footnote(['verify', saved.stdout.trim(), '--keys', keys], {
      cwd: folder,
    });
    expect(outcome).toMatchObject({ code: 0, stderr: '' });
    expect(outcome.stdout).toMatch(/^The bundle holds\.\n/);
    expect(outcome.stdout).toContain(FACT);
  });

  it('invariant 10: every terminal state can be traced back to its input, events, tool calls and artifact', async () => {
    await agent.release({}, { needsConfirmation: true });
    const ends = [
      { decision: 'approve_recovery', status: 'completed', effects: ['succeeded'] },
      { decision: 'approve_recovery', status: 'no_answer', effects: ['succeeded'] },
      { decision: 'reject', status: 'failed', effects: [] },
      { decision: 'cancel', status: 'cancelled', effects: [] },
    ];
    for (const { decision, status, effects } of ends) {
      const title = agent.planTicket();
      const { taskId } = await site.api.submit(QUESTION);
      await agent.handoffOf(taskId);
      if (status === 'no_answer') agent.models.chat.always(() => report());
      await agent.decide(taskId, decision);
      const task = await site.api.waitForTask(taskId, status);
      const bundle = await saveBundle(site, taskId);

      expect(await verifyOffline(bundle)).toMatchObject({
        code: 0,
        taskId,
        status,
        question: QUESTION,
      });
      expect(bundle.json('events')).toHaveLength(task.version + 1);
      expect(bundle.json('runs').at(-1)).toMatchObject({ runId: task.runId });
      expect(bundle.json('trace')[0].trace).toContainEqual(
        expect.objectContaining({ step: 'gate-decision', verdict: 'confirm' }),
      );
      expect(bundle.json('handoffs')).toMatchObject([{ decision, decidedBy: 'admin' }]);
      const receipts = bundle.json('tool-receipts');
      expect(receipts.calls).toMatchObject([{ step: 0, tool: 'tickets.open' }]);
      expect(receipts.effects.map((effect) => effect.status)).toEqual(effects);
      expect(await agent.tools.effects(title)).toHaveLength(effects.length);
      expect(bundle.json('task').reportSha256).toBe(task.result?.artifact.sha256 ?? null);
    }
  });

  it("holds no secret, prompt, tool text, uncited document or other project's name", async () => {
    const grants = [
      { capability: 'corpus.read' },
      { capability: 'tickets', projects: ['default', 'rival'] },
    ];
    const policy = { grants, highImpactScopes: ['merger'] };
    await agent.release(policy, { secret: 'FOOTNOTE_SECRET_TICKETS', needsConfirmation: true });
    await site.api.putDocument('uncited.md', '# Ingest gateway port\n\nThe gateway is teal.\n');
    const title = agent.planTicket();
    const asker = await site.keyFor();
    const { taskId } = await asker.submit(QUESTION);
    await agent.decide(taskId, 'approve_recovery', { comment: 'between reviewers' });
    await asker.waitForTask(taskId, 'completed');

    const { files, json } = await saveBundle(site, taskId, asker);
    const everything = Buffer.concat([...files.values()]).toString();
    const withheld = [
      ...[asker.key, site.adminKey, 'ticket-secret', '127.0.0.1', 'submit_report'],
      ...[title, 'between reviewers', 'is teal', 'uncited.md', 'rival', 'merger'],
    ];
    expect(withheld.filter((text) => everything.includes(text))).toEqual([]);
    expect(json('releases')).toMatchObject([
      { abridged: true, policyBundle: { tools: [{ name: 'tickets.open' }] } },
    ]);
  });

  it('is refused until the task ends, and has no run if none began', async () => {
    const fault = await site.process.arm('run.before-claim', { action: 'pause' });
    const task = await site.api.submit(QUESTION);
    expect(problemOf(await evidenceOf(task))).toEqual([409, 'TASK_NOT_ENDED']);
    accepted(await site.api.post(`${task.resultUrl}/cancellation`));
    await fault.disarm();
    expect(await verifyOffline(await saveBundle(site, task.taskId))).toMatchObject({
      code: 0,
      status: 'cancelled',
      checked: { files: 13, events: 2, citations: 0 },
    });
  });

  it('is withdrawn with a document that it cites', async () => {
    await site.api.putDocument('plan.md', `# Gateway\n\n${FACT}\n`, { scope: 'plans' });
    const asker = await site.keyFor();
    const { task } = await asker.ask(QUESTION, { scope: 'plans' });
    await site.api.putDocument('plan.md', `# Gateway\n\n${FACT}\n`, { scope: 'plans', acl: 'few' });
    expect(problemOf(await evidenceOf(task, asker))).toEqual([410, 'EVIDENCE_WITHDRAWN']);
    expect((await evidenceOf(task)).status).toBe(200);
    accepted(await site.api.post('/v1/corpora/plans/documents/plan.md/erasure'));
    expect(problemOf(await evidenceOf(task))).toEqual([410, 'EVIDENCE_WITHDRAWN']);
  });

  it('is not signed if the database has lost an event', async () => {
    const { task } = await site.api.ask(QUESTION);
    await site.sql('DELETE FROM task_events WHERE task_id = $1 AND version = 1', [task.taskId]);
    expect((await evidenceOf(task)).body).toMatchObject({
      code: 'EVIDENCE_DAMAGED',
      detail: expect.stringContaining('Event 1 is missing'),
    });
  });
});

describe('the signing key', () => {
  it('rotates with no restart, and an old bundle verifies until its key is revoked', async () => {
    const { taskId } = (await site.api.ask(QUESTION)).task;
    const before = await saveBundle(site, taskId);
    expect((await site.cli(['signing-key', 'rotate'])).code).toBe(0);
    const after = await saveBundle(site, taskId);
    const [fresh, old] = JSON.parse(readFileSync(after.keys, 'utf8')).keys.map(({ kid }) => kid);

    expect(statSync(join(site.dataDir, 'signing-key')).mode & 0o777).toBe(0o600);
    expect(await verifyOffline(after)).toMatchObject({ code: 0, keyId: fresh });
    expect(await verifyOffline({ ...before, keys: after.keys })).toMatchObject({
      code: 0,
      keyId: old,
    });

    expect((await site.cli(['signing-key', 'revoke', old])).code).toBe(0);
    expect(await verifyOffline({ ...before, keys: (await saveBundle(site, taskId)).keys })).toEqual(
      {
        code: 1,
        valid: false,
        reason: 'KEY_UNKNOWN',
        fault: `The signature is by the key ${old}, which is not among the keys given.`,
      },
    );
  });
});
