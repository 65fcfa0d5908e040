import { readFileSync } from 'node:fs';
import iconv from 'iconv-lite';
import { Deployment } from '../support/index.js';
import { linesAt, pdf } from '../support/pdf.js';
import { Scope } from '../support/scope.js';

const PORT = 'The relay listens on port 7401.';
const QUESTION = 'Which port does the relay listen on?';

let site: Deployment;

beforeAll(async () => {
  site = await Deployment.start();
});
afterAll(() => site.stop());

async function scopeWith(documentId: string, content: string | Uint8Array): Promise<Scope> {
  const scope = new Scope(site.api);
  await scope.put(documentId, content);
  return scope;
}

async function cited(scope: Scope, question: string) {
  const { report } = await scope.ask(question);
  return { answer: report.answer, ...report.claims[0]?.citations.at(-1) };
}

describe('the same guide', () => {
  const answersFrom = async (extension: string) => {
    const name = `guide.${extension}`;
    const scope = await scopeWith(name, readFileSync(`test/fixtures/formats/${name}`));
    const questions = [
      'What is the default of retry_limit?',
      'Which port does the metrics service use?',
      'Where does Relay forward each message?',
      '校验失败的消息会怎样？',
      'Who founded the company?',
    ];
    return Promise.all(questions.map((question) => scope.answer(question)));
  };
  let fromMarkdown: (string | null)[];
  beforeAll(async () => {
    fromMarkdown = await answersFrom('md');
  });

  it('answers from Markdown', () => {
    const expected = [/default is 7/, /7402/, /first healthy upstream/, /本地队列/];
    expect(fromMarkdown).toEqual([...expected.map((one) => expect.stringMatching(one)), null]);
  });

  it.each(['rst', 'adoc', 'html', 'docx', 'pdf'])(
    'gives those answers as %s',
    async (extension) => {
      expect(await answersFrom(extension)).toEqual(fromMarkdown);
    },
  );
});

it.each([
  ['UTF-8', (text: string) => text],
  ['CRLF and a BOM', (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['UTF-16', (text: string) => iconv.encode(text, 'utf16le', { addBOM: true })],
])('counts code points after an emoji in %s', async (_, save) => {
  const scope = await scopeWith('a.md', save(`# 🚀 Relay\n\n${PORT}\n`));
  expect(await cited(scope, QUESTION)).toMatchObject({
    quote: PORT,
    startOffset: 11,
    startLine: 3,
  });
});

it('reads a late row of the second long table with its header and heading', async () => {
  const table = (region: string, base: number) => {
    const rows = Array.from({ length: 200 }, (_, row) => `| node-${row} | ${base + row} |\n`);
    return `## ${region}\n\n| Host | Port |\n| --- | --- |\n${rows.join('')}\n`;
  };
  const scope = await scopeWith('a.md', table('Frankfurt', 1000) + table('Singapore', 5000));

  expect(await cited(scope, 'Which port does node-187 use in Singapore?')).toMatchObject({
    answer: expect.stringMatching(/Port[^]*5187/),
    headings: ['Singapore'],
  });
});

it('starts no section inside a fence', async () => {
  const fences = '```sh\n# install\n```\n\n~~~\n# tilde\n~~~\n\n````\n```\n# inner\n```\n````';
  const scope = await scopeWith('a.md', `# Network\n\n${fences}\n\n${PORT}`);
  expect(await cited(scope, QUESTION)).toMatchObject({ quote: PORT, headings: ['Network'] });
});

it.each([
  ['a.mdx', `---\ntitle: Relay\nnote: ${PORT}\n---\n\nimport Port from './relay-port';\n\nHello.`],
  ['a.html', `<title>Relay</title><nav>${PORT}</nav><p>Hello.</p><footer>${PORT}</footer>`],
])('never quotes what surrounds the content of %s', async (documentId, content) => {
  const scope = await scopeWith(documentId, content);

  expect(await scope.answer(QUESTION)).toBeNull();
  expect(await scope.list('documents')).toMatchObject([{ title: 'Relay' }]);
});

it("claims a converter's Markdown as rendered, and quotes it as written", async () => {
  const source = `Each [cache node](https://example.com/${'long/'.repeat(80)}) has 32\\.5 GiB of memory\\.`;
  const scope = await scopeWith('a.md', `# Sizes<a name="sizes"></a>\n\n${source}`);

  expect(await cited(scope, 'How much memory does a cache node have?')).toMatchObject({
    answer: 'Each cache node has 32.5 GiB of memory.',
    quote: source,
    headings: ['Sizes'],
  });
});

it('finds a ligature and a hyphenated word in a PDF, and cites the page', async () => {
  const page = linesAt(600, 'The \x01rewall reloads its con\x01g-', 'uration every 90 seconds.');
  const scope = await scopeWith('a.pdf', pdf([linesAt(600, 'Welcome.'), page]));

  expect(await cited(scope, 'How often does the firewall reload its configuration?')).toMatchObject(
    {
      answer: 'The firewall reloads its configuration every 90 seconds.',
      page: 2,
    },
  );
});
