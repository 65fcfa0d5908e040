import { fork } from 'node:child_process';
import { once } from 'node:events';

export interface ToolBehaviour {
  status?: number;
  headers?: Record<string, string>;
  /** A string is sent as it is. */
  body?: unknown;
  /** False answers without acting. */
  acts?: boolean;
  /** Waits there until `release`. */
  hold?: 'before-effect' | 'after-effect';
  delayMs?: number;
  hangUp?: boolean;
}

/** A ticket system in a process of its own. Calls are told apart by their `title`. */
export async function startToolServer() {
  const child = fork(new URL('server.js', import.meta.url), { execArgv: [] });
  const [port] = await once(child, 'message');
  const url = `http://127.0.0.1:${port}`;

  const control = async (command: object) => {
    await (await fetch(`${url}/control`, { method: 'POST', body: JSON.stringify(command) })).text();
  };
  const logged = async (list: 'requests' | 'effects', title?: string) => {
    const log = await (await fetch(`${url}/log`)).json();
    return log[list].filter(({ input }) => title === undefined || input.title === title);
  };

  return {
    url,
    /** Its entry for a bundle, which must grant the capability `tickets`. */
    tool: (changes: object = {}) => ({
      name: 'tickets.open',
      version: '1',
      description: 'Opens a ticket.',
      capability: 'tickets',
      url: `${url}/tickets`,
      statusUrl: `${url}/status`,
      needsConfirmation: false,
      untrustedInputs: ['title'],
      inputSchema: {
        type: 'object',
        properties: { title: { type: 'string' } },
        required: ['title'],
      },
      outputSchema: { type: 'object', required: ['ticket', 'title'] },
      postcondition: {
        properties: { output: { properties: { title: { const: { $data: '/input/title' } } } } },
      },
      ...changes,
    }),
    /** The title `*` stands for every call that has no behaviour of its own. */
    behave: (title: string, behaviour: ToolBehaviour) => control({ title, behaviour }),
    release: (title: string) => control({ title, release: true }),
    requests: (title?: string) => logged('requests', title),
    effects: (title?: string) => logged('effects', title),
    async stop() {
      child.kill();
      await once(child, 'exit');
    },
  };
}
