import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Deployment } from '../support/index.js';

const scope = 'handbook';
const TIMEOUT = 'Requests time out after 60 seconds.';
const PORT = 'The default port is 8443.';
const README = `# Gateway

Requests time out after 1 minute.
The default port is 8080.

\`\`\`sh
gateway --port 1
\`\`\`

The mascot is a quokka & not a <yak.

<!-- footnote-ignore -->
The default port is 80.
`;

let site: Deployment;

beforeAll(async () => {
  site = await Deployment.start();
  await site.api.putDocument('limits.md', `# Limits\n\n${TIMEOUT}\n`, { scope });
  await site.api.putDocument('network.md', `# Network\n\n${PORT}\n`, { scope });
  await site.api.putDocument('zh.md', '# 备份\n\n快照最多保留 1,024 份。\n', { scope });
});
afterAll(() => site.stop());

const judge = (statement: string, asker = site.api) =>
  asker.ask(statement, { scope, output: { format: 'claim-check-v1' } });
const verdictsIn = (json: string) => JSON.parse(json).results.map(({ verdict }) => verdict);

describe('a claim-check task', () => {
  it.each([
    ['Requests time out after one minute.', 'completed', 'supported', [TIMEOUT]],
    ['快照至多保存１０２４份。', 'completed', 'supported', ['快照最多保留 1,024 份。']],
    ['The default port is 8080.', 'completed', 'contradicted', [PORT]],
    ['The default port of the mail relay is 25.', 'no_answer', 'not_enough_evidence', []],
  ])('ends "%s" as %s and %s', async (statement, status, verdict, quotes) => {
    const { task, report } = await judge(statement);
    const cited = report.claims.flatMap(({ citations }) => citations.map(({ quote }) => quote));
    expect([task.status, report.verdict, cited]).toEqual([status, verdict, quotes]);
  });

  it('is listed as unanswered only when its format is asked for', async () => {
    const { task } = await judge('The mascot is a quokka.');
    const listed = async (query: string) => {
      const { body } = await site.api.get(`/v1/research-tasks?status=no_answer${query}`);
      return body.items.some(({ taskId }) => taskId === task.taskId);
    };

    expect([await listed(''), await listed('&format=claim-check-v1')]).toEqual([false, true]);
  });

  it('gives no verdict from a document that the asker may not read', async () => {
    await site.api.putDocument('pay.md', 'The bonus pool is 9 percent.', { scope, acl: 'board' });
    const statement = 'The bonus pool is 5 percent.';
    expect((await judge(statement)).report.verdict).toBe('contradicted');
    expect((await judge(statement, await site.keyFor())).report.verdict).toBe(
      'not_enough_evidence',
    );
  });
});

describe('footnote check', () => {
  it('prints each verdict with its line and evidence, writes JUnit and SARIF, and exits with 4', async () => {
    const cwd = site.folder({ 'README.md': README });
    const args = ['README.md', '--scope', scope, '--junit', 'out.xml', '--sarif', 'out.sarif'];

    const { code, stdout } = await site.cli(['check', ...args], { cwd });

    expect(code).toBe(4);
    expect(stdout.split('\n')).toEqual([
      'README.md:3: supported: Requests time out after 1 minute.',
      `    limits.md:3: ${TIMEOUT}`,
      '    Confidence: 0.99',
      'README.md:4: contradicted: The default port is 8080.',
      `    network.md:3: ${PORT}`,
      '    Confidence: 0.99',
      'README.md:10: not_enough_evidence: The mascot is a quokka & not a <yak.',
      '    No passage states the same thing, or its opposite.',
      '',
      '3 checked: 1 supported, 1 contradicted, 1 without enough evidence.',
      '',
    ]);
    const junit = readFileSync(join(cwd, 'out.xml'), 'utf8');
    expect(junit).toContain('tests="3" failures="1" errors="0" skipped="1"');
    expect(junit).toContain('name="10: The mascot is a quokka &amp; not a &lt;yak."');
    const physicalLocation = { artifactLocation: { uri: 'README.md' }, region: { startLine: 4 } };
    expect(JSON.parse(readFileSync(join(cwd, 'out.sarif'), 'utf8')).runs).toMatchObject([
      { results: [{ ruleId: 'contradicted', locations: [{ physicalLocation }] }] },
    ]);
  });

  it.each([
    [[], 0],
    [['--strict'], 1],
  ])(
    'reads standard input, and on an unsupported statement with %j exits with %d',
    async (flags, code) => {
      const input = `${PORT}\nThe mascot is a quokka.\n`;
      const outcome = await site.cli(['check', '--scope', scope, '--json', ...flags], { input });
      expect([outcome.code, verdictsIn(outcome.stdout)]).toEqual([
        code,
        ['supported', 'not_enough_evidence'],
      ]);
    },
  );

  it('checks a repeated statement once, and reports it on each line', async () => {
    const input = `${PORT}\n\n${PORT}\n`;
    const { stdout } = await site.cli(['check', '--scope', scope, '--json'], { input });
    const [first, second] = JSON.parse(stdout).results;
    expect(second).toEqual({ ...first, line: 3, endLine: 3 });
  });

  it('lets no page vouch for itself: as stored, edited since, or renamed', async () => {
    const page = (port: number) =>
      `# Relay\n\nThe relay keeps 12 queues. It listens for mail. The relay port is ${port}.\n`;
    const own = 'own-pages';
    await site.api.putDocument('guide/relay.md', page(25), { scope: own });
    await site.api.putDocument('ports.md', '# Ports\n\nThe relay port is 587.\n', { scope: own });
    const cwd = site.folder({
      'a/guide/relay.md': page(25),
      'b/guide/relay.md': page(587),
      'c/mail.md': page(25),
    });

    const { stdout } = await site.cli(['check', '.', '--scope', own, '--json'], { cwd });

    const unsupported = ['not_enough_evidence', 'not_enough_evidence'];
    expect(verdictsIn(stdout)).toEqual(
      ['contradicted', 'supported', 'contradicted'].flatMap((port) => [...unsupported, port]),
    );
  });

  it.each([
    ['a file that is missing', ['absent.md', '--scope', scope], /absent\.md/],
    ['a scope that is unknown', ['a.md', '--scope', 'absent'], /scope/],
    ['a file that is not text', ['a.txt', '--scope', scope], /a\.txt.*--encoding/s],
  ])('exits with 1 on %s, and says so in one message', async (_, args, message) => {
    const cwd = site.folder({ 'a.md': PORT, 'a.txt': Buffer.from('b6cbbfdaa1a3', 'hex') });
    const { code, stdout, stderr } = await site.cli(['check', ...args], { cwd });
    expect([code, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});
