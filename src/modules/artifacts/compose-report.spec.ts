import { evidenceAt } from '../../../test/support/answer-at.js';
import { smallManual } from '../../../test/support/small-manual.js';
import { RULES_ONLY } from '../grounding/index.js';
import { answerOf } from '../planners/extractive/answer.js';
import type { ProposedClaim } from '../planners/index.js';
import type { Evidence } from '../retrieval/index.js';
import { composeReport } from './compose-report.js';
import { validateClaims } from './validation/validate-claims.js';

async function reportOf(question: string, evidence: Evidence, claims?: ProposedClaim[]) {
  const proposal = {
    kind: 'report' as const,
    claims: claims ?? answerOf(question, evidence.spans),
  };
  return composeReport(
    { taskId: 'task', runId: 'run', corpusVersion: 'version' },
    {
      question,
      format: 'grounded-report-v1',
      proposal,
      evidence,
      validated: await validateClaims(proposal, evidence, question, RULES_ONLY),
      degradations: new Map(),
    },
  );
}

describe('answerMarkdown', () => {
  it.each([
    [
      'a.md',
      'To start:\n\n1. Install it:\n\n   ```sh\n   get tern\n   ```\n1. Start it.\n\n:::danger\nData is lost.\n:::\n',
    ],
    [
      'a.rst',
      'To start:\n\n#. Install it:\n\n   .. code-block:: sh\n\n      get tern\n\n#. Start it.\n\n.. warning::\n\n   Data is lost.\n',
    ],
    [
      'a.html',
      '<p>To start:</p><ol><li><p>Install it:</p><pre><code class="language-sh">get tern</code></pre></li> <li>Start it.</li></ol><div class="admonition warning"><p>Warning</p><p>Data is lost.</p></div>',
    ],
  ])('has the steps, code and warning of %s', async (name, source) => {
    const report = await reportOf('How do I start?', await evidenceAt(source, 'Start it.', name));
    expect(report.answerMarkdown).toBe(
      'To start:\n\n1. Install it:\n\n   ```sh\n   get tern\n   ```\n\n2. Start it.\n\n> Data is lost. [1]',
    );
    expect(report.answer).toBe('To start:\nInstall it:\nget tern\nStart it.\nData is lost.');
  });

  it('gives a row under its header', async () => {
    const source = '| Mode | Note | Speed |\n|---|---|---|\n| a | x | 9 |\n| `b` | | 2 |\n';
    const report = await reportOf('How fast is b?', await evidenceAt(source, '`b` | | 2'));
    expect(report.answerMarkdown).toBe('| Mode | Speed |\n| --- | --- |\n| `b` | 2 |\n\n[1] [2]');
  });

  it('keeps markup in a document as text', async () => {
    const shown = 'Use <img src=x> or ![a](https://other.example/a) for *all*.';
    const source = `<p>${shown.replace('<', '&lt;')}</p>`;
    expect(
      (await reportOf('What?', await evidenceAt(source, shown, 'a.html'))).answerMarkdown,
    ).toBe('Use \\<img src=x> or !\\[a\\](https\\://other.example/a) for \\*all\\*. [1]');
  });

  it('marks where a sample is cut, and links to the rest', async () => {
    const lines = Array.from({ length: 400 }, (_, at) => `  step(${at});`).join('\n');
    const evidence = await evidenceAt(`# Run\n\n\`\`\`js\n${lines}\n\`\`\``, 'step(200);');
    for (const { document } of evidence.passages) document.url = 'https://docs.example/a';
    const link = (label: string) => `[\\[${label}\\]](<https://docs.example/a#run>)`;
    expect((await reportOf('How do I run?', evidence)).answerMarkdown).toBe(
      `${link('…')}\n\n\`\`\`js\n  step(200);\n\`\`\`\n\n${link('…')} ${link('1')}`,
    );
  });

  it("follows a model's sentence with the whole sample that it quotes, and its warning", async () => {
    const source =
      'Call `listen` to open the port:\n\n```js\nconst app = make();\napp.listen();\n```\n\n:::danger\nIt is public.\n:::';
    const quotes = [{ text: 'Call `listen` to open the port' }, { text: 'app.listen();' }];
    const report = await reportOf('How do I open the port?', await evidenceAt(source, 'Call'), [
      { text: 'To open the port, call `listen`.', quotes },
    ]);
    expect(report.answerMarkdown).toBe(
      'To open the port, call `listen`. [1] [2]\n\n```js\nconst app = make();\napp.listen();\n```\n\n[3]\n\n> It is public. [4]',
    );
    expect(report.claims.map(({ claimId }) => claimId)).toEqual(['c1', 'c2', 'c3']);
  });
});

describe('leads', () => {
  const QUESTION = 'When does a worker lease expire?';
  const section = (name: string) =>
    `# ${name}\n\nA worker lease of ${name} can expire. The worker renews the lease before it can expire.`;
  const manual = smallManual({
    'a.md': ['alpha', 'beta', 'gamma'].map(section).join('\n\n'),
    'b.md': ['delta', 'omega'].map(section).join('\n\n'),
  });

  it('of an answer are the other sections of the documents that it cites', async () => {
    const evidence = (await manual).evidenceFor(QUESTION);
    const best = evidence.spans.filter(
      ({ document, span }) => document.documentId === 'a.md' && span.start < 20,
    );
    const { leads } = await reportOf(QUESTION, evidence, answerOf(QUESTION, best));
    expect(leads.flatMap(({ headings }) => headings).sort()).toEqual(['beta', 'gamma']);
  });

  it('are three sections when there is no answer', async () => {
    const report = await reportOf(QUESTION, (await manual).evidenceFor(QUESTION), []);
    expect(report).toMatchObject({ answerMarkdown: null, confidenceLevel: null });
    expect(new Set(report.leads.flatMap(({ headings }) => headings)).size).toBe(3);
  });
});
