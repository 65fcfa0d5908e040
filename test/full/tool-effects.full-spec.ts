import { eventually } from '../support/index.js';
import { type AgentSite, QUESTION, startAgentSite } from '../support/tool-server/agent-site.js';

const LEASE_MS = 3000;

let agent: AgentSite;
let worker;

beforeAll(async () => {
  agent = await startAgentSite({ role: 'api', env: { FOOTNOTE_LEASE_MS: String(LEASE_MS) } });
  await replaceWorker();
});
afterAll(() => agent.stop());

async function replaceWorker() {
  worker = await agent.site.spawn({ role: 'worker' });
}

async function openTicket(behaviour = {}) {
  const title = agent.planTicket();
  await agent.tools.behave(title, behaviour);
  const { taskId } = await agent.site.api.submit(QUESTION);
  return { title, taskId };
}

async function expectCompletedWithOneEffect({ taskId, title }, settledBy: string) {
  await agent.site.api.waitForTask(taskId, 'completed');
  const receipts = await agent.site.sql('SELECT * FROM effects WHERE task_id = $1', [taskId]);
  expect(receipts).toMatchObject([{ status: 'succeeded', settled_by: settledBy }]);
  expect(await agent.tools.effects(title)).toMatchObject([{ token: receipts[0].token }]);
}

describe('a tool that counts its effects', () => {
  it('is called once when it takes three leases to answer', async () => {
    await agent.release();
    await expectCompletedWithOneEffect(await openTicket({ delayMs: 3 * LEASE_MS }), 'run');
  });

  it.each([
    ['tool.before-intent', 'run'],
    ['tool.before-call', 'run'],
    ['tool.after-call', 'status-endpoint'],
    ['tool.after-receipt', 'run'],
  ])('acts once when the worker is killed at %s', async (point, settledBy) => {
    await agent.release({}, { timeoutMs: 2 * LEASE_MS });
    await worker.arm(point, { action: 'kill' });
    const ticket = await openTicket();
    await worker.exited;
    await replaceWorker();

    await expectCompletedWithOneEffect(ticket, settledBy);
  });

  it('keeps the task waiting while a call outlives its killed worker, and acts once', async () => {
    await agent.release({}, { timeoutMs: 2 * LEASE_MS });
    const ticket = await openTicket({ hold: 'before-effect' });
    await eventually(async () => (await agent.tools.requests(ticket.title)).length > 0);
    await worker.kill('SIGKILL');
    await replaceWorker();

    expect((await agent.handoffOf(ticket.taskId)).reasonCode).toBe('UNKNOWN_EFFECT');
    await agent.scan('unknown-effects');
    expect((await agent.site.api.waitForTask(ticket.taskId)).status).toBe('needs_human');

    await agent.tools.release(ticket.title);
    await expectCompletedWithOneEffect(ticket, 'status-endpoint');
  });

  it('waits for a person after a kill when it has no status endpoint', async () => {
    await agent.release({}, { statusUrl: null });
    await worker.arm('tool.after-call', { action: 'kill' });
    const ticket = await openTicket();
    await worker.exited;
    await replaceWorker();

    await agent.decide(ticket.taskId, 'approve_recovery', { effectOutcome: 'happened' });

    await expectCompletedWithOneEffect(ticket, 'reviewer');
  });

  it('is not called by a worker that wakes after its call was made by another', async () => {
    await agent.release({}, { timeoutMs: 2 * LEASE_MS });
    const sleeper = worker;
    const fault = await sleeper.arm('tool.before-call', { action: 'pause' });
    const ticket = await openTicket();
    await fault.reached;
    await sleeper.kill('SIGSTOP');
    await replaceWorker();
    await agent.site.api.waitForTask(ticket.taskId, 'completed');

    await sleeper.kill('SIGCONT');
    await fault.release();
    await eventually(() => sleeper.output.includes('A run did not finish'));

    await expectCompletedWithOneEffect(ticket, 'run');
  });
});
