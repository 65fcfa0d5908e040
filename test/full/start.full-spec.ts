import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Api, eventually, footnote, ROOT, runningServers, Terminal } from '../support/index.js';

const scratch = mkdtempSync(join(tmpdir(), 'footnote-test-'));
const dataDir = join(scratch, 'data');
const env = { FOOTNOTE_DATA_DIR: dataDir, PORT: '0' };
const terminals = [];

async function npmStart(...args) {
  const terminal = new Terminal('npm', ['start', '--prefix', ROOT, '--', ...args], {
    cwd: scratch,
    env,
  });
  terminals.push(terminal);
  const url = await terminal.shows(/is serving at (\S+)\. [^]*Admin key/);
  const key = readFileSync(join(dataDir, 'admin-key'), 'utf8').trim();
  return { terminal, key, api: new Api(() => url, key) };
}

afterEach(async () => {
  await Promise.all(terminals.splice(0).map((terminal) => terminal.signal('SIGINT')));
  await eventually(() => runningServers(dataDir).length === 0);
});
afterAll(() => rmSync(scratch, { recursive: true }));

describe('npm start', () => {
  it('answers from the samples in both languages, and Ctrl-C stops everything', async () => {
    const { terminal, key, api } = await npmStart();

    expect(terminal.output).toMatch(
      /moves it to the dead-letter queue and alerts its owner\. \[1]/,
    );
    expect(terminal.output).toContain('[1] en/retries.md:9');
    expect(terminal.output).not.toContain(key);
    expect(terminal.output).toContain('In another terminal, set PORT and FOOTNOTE_DATA_DIR as in');
    const { report } = await api.ask('一个集群最多支持多少个工作节点？');
    expect(report.answer).toContain('200');

    await terminal.signal('SIGINT');
    await eventually(() => runningServers(dataDir).length === 0);
    await expect(api.get('/health/live')).rejects.toThrow('fetch failed');
  });

  it("mirrors the user's folder, and has it all at the next start after kill -9", async () => {
    mkdirSync(join(scratch, 'my docs'));
    writeFileSync(
      join(scratch, 'my docs/proxy.md'),
      '# Proxy\n\nThe proxy listens on port 8443.\n',
    );
    const first = await npmStart('my docs');
    const { task } = await first.api.ask('Which port does the proxy listen on?');
    expect(task.result.answer).toBe('The proxy listens on port 8443.');
    await first.terminal.signal('SIGKILL');

    const { terminal, api } = await npmStart();

    expect((await api.get(task.resultUrl)).body.result).toEqual(task.result);
    const { body } = await api.get('/v1/corpora/public-engineering-docs/documents');
    expect(body.items.map(({ documentId }) => documentId)).toEqual(['proxy.md']);
    expect(terminal.output).not.toContain('dead-letter');
  });

  it('refuses a mistyped folder before it starts anything', async () => {
    const outcome = await footnote(['start', 'my dosc'], { cwd: scratch, env });

    expect(outcome).toMatchObject({
      code: 1,
      stderr: 'error: my dosc is not a folder. Check the path.\n',
    });
    expect(runningServers(dataDir)).toEqual([]);
  });
});
