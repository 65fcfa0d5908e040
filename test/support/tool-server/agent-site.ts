import { randomUUID } from 'node:crypto';
import { accepted, type Api, Deployment, installRelease } from '../index.js';
import { calls, type ChatBody, ModelServer, report } from '../model-server.js';
import { startToolServer } from './index.js';

export const FACT = 'The ingest gateway listens on port 8443.';
export const QUESTION = 'Which port does the ingest gateway listen on?';

export type AgentSite = Awaited<ReturnType<typeof startAgentSite>>;

/** A service with one document, a chat model that does as it is told, and a ticket tool. */
export async function startAgentSite(options: Parameters<typeof Deployment.start>[0] = {}) {
  const [models, tools] = await Promise.all([ModelServer.start(), startToolServer()]);
  const env = {
    ...models.settings('chat'),
    FOOTNOTE_SECRET_TICKETS: 'ticket-secret',
    ...options.env,
  };
  const site = await Deployment.start({ ...options, env });
  await site.api.putDocument('gateway.md', `# Ingest gateway\n\n${FACT}\n`);

  const handoffOf = async (taskId: string, reviewer: Api = site.api) => {
    await site.api.waitForTask(taskId, 'needs_human');
    return accepted(await reviewer.get('/v1/handoffs', { query: { taskId } })).items[0];
  };

  return {
    site,
    models,
    tools,
    handoffOf,

    /** Activates a bundle that has the ticket tool, with these changes to each. */
    release(bundle: object = {}, tool: object = {}) {
      const grants = ['corpus.read', 'memory.write', 'tickets'].map((capability) => ({
        capability,
      }));
      const content = { grants, tools: [tools.tool(tool)], ...bundle };
      return installRelease(site, { bundle: content });
    },

    /** The model opens one ticket and then reports. Gives the ticket's title, which is new. */
    planTicket(): string {
      const title = randomUUID();
      models.chat.always((body) =>
        resultsIn(body).length > 0 ? report(FACT) : calls('tickets_open', { title }),
      );
      return title;
    },

    async decide(taskId: string, decision: string, rest: object = {}) {
      const { handoffId, stateVersion: expectedVersion } = await handoffOf(taskId);
      const body = { decision, expectedVersion, ...rest };
      return accepted(await site.api.post(`/v1/handoffs/${handoffId}/decision`, body));
    },

    /** The entries of this kind in the traces of all the task's runs. */
    async traced(taskId: string, step: string) {
      const runs = await site.sql('SELECT trace FROM runs WHERE task_id = $1 ORDER BY attempt', [
        taskId,
      ]);
      return runs.flatMap(({ trace }) => trace).filter((entry) => entry.step === step);
    },

    async scan(name: string) {
      return accepted(await site.api.post('/v1/reconciliation/passes', { scans: [name] }));
    },

    stop: () => Promise.all([site.stop(), models.stop(), tools.stop()]),
  };
}

/** What the model is told became of its calls. */
export function resultsIn({ messages }: ChatBody) {
  return messages.filter(({ role }) => role === 'tool').map(({ content }) => JSON.parse(content));
}
