import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Deployment, eventually, freePort, program } from '../support/index.js';
import { writeTinyModel } from '../support/tiny-model.js';

const KEY = 'llama-key-for-tests';
const FLAGS = {
  CHAT: ['--jinja', '--ctx-size', '16384', '--parallel', '1'],
  EMBEDDING: ['--embeddings', '--pooling', 'mean'],
  RERANK: ['--reranking'],
};

const servers: ChildProcess[] = [];
let folder: string;
let site: Deployment;

async function serve(model: string, flags: string[]): Promise<string> {
  const port = await freePort();
  const common = ['--model', model, '--host', '127.0.0.1', '--port', `${port}`, '--threads', '1'];
  const args = [...common, '--api-key', KEY, ...flags];
  servers.push(spawn(program('llama-server'), args, { stdio: 'ignore' }));
  await eventually(async () => (await fetch(`http://127.0.0.1:${port}/health`)).ok);
  return `http://127.0.0.1:${port}/v1`;
}

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'footnote-llama-'));
  const model = join(folder, 'tiny.gguf');
  await writeTinyModel(model);
  const env: Record<string, string> = {};
  for (const [role, flags] of Object.entries(FLAGS)) {
    env[`FOOTNOTE_${role}_URL`] = await serve(model, flags);
    env[`FOOTNOTE_${role}_MODEL`] = 'tiny';
    env[`FOOTNOTE_${role}_KEY`] = KEY;
  }
  site = await Deployment.start({ env });
});

afterAll(async () => {
  await Promise.all(servers.map((server) => server.kill('SIGKILL') && once(server, 'exit')));
  await site.stop();
  await rm(folder, { recursive: true });
});

it('embeds, reranks and plans through a real llama-server', async () => {
  await site.api.putDocument('port.md', '# Network\n\nThe cache listens on port 6379.\n');
  // A byte is a token to this model, so this chunk is over the server's batch of 512.
  await site.api.putDocument(
    'long.md',
    `# 缓存\n\n${'The cache 缓存 😀 keeps keys. '.repeat(30)}\n`,
  );
  await eventually(async () => {
    const widths = await site.sql('SELECT length(vector) FROM chunk_vectors');
    expect(widths).toEqual([{ length: 64 }, { length: 64 }]);
  });

  // The extractive planner would answer this. The model calls submit_report with no claims.
  // Retried, since a loaded machine can keep a server past the two seconds that a search gives it.
  await eventually(async () => {
    const { report } = await site.api.ask('Which port does the cache listen on?');
    expect(report).toMatchObject({
      status: 'no_answer',
      retrievalEvidence: {
        mode: 'hybrid',
        selectedChunkIds: [expect.any(String), expect.any(String)],
      },
      degradations: [],
    });
  });
  expect(site.output).not.toContain('is asked without');
});
