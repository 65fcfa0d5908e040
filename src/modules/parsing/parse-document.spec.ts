import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { blocksOf, described, parse } from '../../../test/support/parsed-blocks.js';
import { FORMATS, formatOf } from './formats.js';
import { PARSING_LIMITS } from './limits.js';

const guide = (extension) => readFileSync(`test/fixtures/formats/guide.${extension}`);

const GUIDE_EXTENSIONS = readdirSync('test/fixtures/formats').map((name) => name.split('.')[1]);
/** Formats that refuse arbitrary text. Every other format must pass the tests on text below. */
const STRICT_FORMATS = ['pdf', 'docx', 'csv', 'xlsx', 'pptx', 'notebook', 'openapi', 'picture'];
const TEXT_EXTENSIONS = FORMATS.filter(({ format }) => !STRICT_FORMATS.includes(format)).map(
  ({ extensions }) => extensions[0],
);
const TEXT_GUIDE_EXTENSIONS = GUIDE_EXTENSIONS.filter((name) => TEXT_EXTENSIONS.includes(name));

describe('the same guide', () => {
  it.each(GUIDE_EXTENSIONS)('reads alike as %s', async (extension) => {
    const document = await parse(`guide.${extension}`, guide(extension));

    expect(document.title).toBe('Relay guide');
    expect(document.sections.map((section) => section.headings.join(' > '))).toEqual([
      '',
      'Relay guide',
      'Relay guide > Settings',
      'Relay guide > Settings > Ports',
      'Relay guide > Upgrading',
      'Relay guide > 中文说明',
    ]);
    expect(described(document).filter((block) => !block.startsWith('heading'))).toEqual([
      'paragraph: Relay forwards each message to the first healthy upstream, and keeps the others in reserve until that one stops answering. It needs no configuration file.',
      'term: retry_limit',
      'paragraph: How often a message is sent again. The default is 7. < retry_limit',
      'term: queue_depth',
      'paragraph: How many messages may wait. < queue_depth',
      'paragraph: These ports are open:',
      'table-header: Service | Port | Purpose < These ports are open:',
      'table-row: ingress | 7401 | Accepts messages < Service | Port | Purpose',
      'table-row: metrics | 7402 | Serves counters < Service | Port | Purpose',
      'paragraph: Before an upgrade:',
      'list-item: Drain the queue. < Before an upgrade:',
      'list-item: Read the release notes. < Before an upgrade:',
      'paragraph: Then run this:',
      'code: relay stop\nrelay start --fresh < Then run this:',
      'paragraph: 启用三码校验后，每条消息都会带上签名；校验失败的消息不会转发，而是留在本地队列里，等待管理员逐条查看并决定是否重新发送。',
    ]);
  });

  describe.each(TEXT_GUIDE_EXTENSIONS)('as %s', (extension) => {
    const clean = guide(extension).toString();

    it.each([
      ['a BOM', Buffer.from(`\ufeff${clean}`)],
      ['CRLF', Buffer.from(clean.replaceAll('\n', '\r\n'))],
      ['UTF-16LE', iconv.encode(clean, 'utf16le', { addBOM: true })],
      ['UTF-16BE', iconv.encode(clean, 'utf16be', { addBOM: true })],
    ])('is the same document with %s', async (_, bytes) => {
      expect(await parse(`a.${extension}`, bytes)).toEqual(await parse(`a.${extension}`, clean));
    });
  });
});

describe('encodings', () => {
  const gbk = (text) => iconv.encode(text, 'gbk');

  it('refuses GBK by naming the file and the option', async () => {
    await expect(parse('旧.md', gbk('默认端口'))).rejects.toMatchObject({
      status: 422,
      code: 'INVALID_ENCODING',
      message: expect.stringMatching(/^旧\.md is not valid UTF-8.*--encoding gbk/),
    });
  });

  it('reads a named encoding, unless the file has a byte order mark', async () => {
    expect((await parse('a.md', gbk('默认端口'), 'gbk')).text).toBe('默认端口');
    expect((await parse('a.md', '\ufeff默认端口', 'gbk')).text).toBe('默认端口');
    expect((await parse('a.md', Buffer.of(0x93, 0x80, 0x94), 'windows-1252')).text).toBe('“€”');
  });

  it.each([
    '<meta charset="gb2312">',
    '<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=GBK">',
    '<?xml version="1.0" encoding="gbk"?>',
  ])('reads the charset that a page declares with %s', async (head) => {
    expect((await parse('a.html', gbk(`${head}<p>默认端口`))).text).toBe('默认端口\n');
  });

  it.each([
    '<!-- <meta charset="gbk"> --><meta charset="utf-8">',
    '<meta name="description" content="When to set charset=gbk">',
    '<meta charset="utf8mb4">',
    '<meta charset="unicode">',
  ])('reads a UTF-8 page as such in spite of %s', async (head) => {
    expect((await parse('a.html', `${head}<p>默认端口`)).text).toBe('默认端口\n');
  });

  it.each([
    ['a NUL', Buffer.from('a\0b'), undefined],
    ['a lone surrogate', Buffer.from('\ufeffa\ud800b', 'utf16le'), undefined],
    ['an unknown encoding', Buffer.from('a'), 'klingon'],
  ])('refuses %s', async (_, bytes, encoding) => {
    await expect(parse('a.txt', bytes, encoding)).rejects.toHaveProperty(
      'code',
      'INVALID_ENCODING',
    );
  });
});

it.each([
  ['a.MD', undefined, 'markdown'],
  ['a.md', 'text/plain; charset=utf-8', 'markdown'],
  ['a.md', 'text/html', 'html'],
  ['a.pdf', 'application/octet-stream', 'pdf'],
  ['a.yaml', 'text/plain', 'text'],
  ['README', 'text/plain', 'text'],
  ['a.rst.txt', undefined, 'rst'],
  ['a.gif', undefined, undefined],
])('takes %s sent as %s for %s', (documentId, mediaType, format) => {
  expect(formatOf(documentId, mediaType)).toBe(format);
});

it.each(
  [
    ['a.png', 'x', 'UNSUPPORTED_FORMAT'],
    ['a.pdf', Buffer.alloc(PARSING_LIMITS.fileBytes + 1), 'DOCUMENT_TOO_LARGE'],
    ['a.txt', 'x'.repeat(PARSING_LIMITS.textLength + 1), 'DOCUMENT_TOO_LARGE'],
    ['a.md', `${'> '.repeat(5000)}x`, 'DOCUMENT_TOO_COMPLEX'],
    ['a.rst', `${'- '.repeat(5000)}x`, 'DOCUMENT_TOO_COMPLEX'],
    ['a.html', '<div>'.repeat(5000), 'DOCUMENT_TOO_COMPLEX'],
  ].map(([id, content, code]) => ({ id, content, code })),
)('refuses $id with $code', async ({ id, content, code }) => {
  await expect(parse(id, content)).rejects.toHaveProperty('code', code);
});

it('reads headings, lists and one-line entries in plain text', async () => {
  expect(
    await blocksOf(
      'a.txt',
      'Codes',
      '=====',
      'ERR-1: Full.',
      'ERR-2: Too',
      'slow.',
      '',
      'Try:',
      '- again',
    ),
  ).toEqual([
    'heading: Codes',
    'paragraph: ERR-1: Full.',
    'paragraph: ERR-2: Too slow.',
    'paragraph: Try:',
    'list-item: again < Try:',
  ]);
});

it.each([
  ['md', '\n'],
  ['md', '  \n'],
  ['html', '<br>\n'],
])(
  'gives each line of a list of codes its own block as %s, split by %j',
  async (extension, gap) => {
    expect(await blocksOf(`a.${extension}`, `ERR-1041 disk full${gap}ERR-1042 no route`)).toEqual([
      'paragraph: ERR-1041 disk full',
      'paragraph: ERR-1042 no route',
    ]);
  },
);

it.each([
  ['md', 'It is 7401[^a].\n\n[^a]: Or any other.'],
  ['rst', 'It is 7401 [1]_.\n\n.. [1] Or any other.'],
  [
    'html',
    '<p>It is 7401<sup><a href="#fn:1">1</a></sup>.<p>Or any other.<a href="#fnref:1">↩</a>',
  ],
  ['html', '<p>It is 7401<a role="doc-noteref" href="#id3">[1]</a>.<p>Or any other.'],
])('keeps the marks of footnotes out of sentences in %s', async (extension, source) => {
  expect(await blocksOf(`a.${extension}`, source)).toEqual([
    'paragraph: It is 7401.',
    'paragraph: Or any other.',
  ]);
});

describe('any text', () => {
  const syntax = String.raw`a B. 中 😀 é # ## * ** _ ~~~ - + 1. > | |-|-| +--+--+ ------ [^a] |=== = === ---- : :: .. [ ] [a] ](u) ![ \ &amp; &#0; &#xD800; {#x} ::: !!! <!-- --> <a <b> <br> <p> <h2> </h2> <pre> <ul> <li> <dl> <dt> <dd> <table> <tr> <th> <td> </table> +-+ :f: note:: list-table:: ~~ <s> </s> <sup> </sup> 2 {/* */} { } <A> </A> <A/> <details> <summary> </summary> </details> </tr>`;
  const pieces = [
    ...syntax.split(' '),
    '`',
    '```',
    '== ==',
    '<A title="a">',
    '=== "a"',
    '<td rowspan=2>',
    '<th colspan=2>',
    '--- ---',
    '.2+|',
    '2+|',
    'ifdef::a[]',
    'ifndef::a[b]',
    'endif::[]',
    '{sp}',
    '[x]',
    '<img alt=no>',
    '\t',
    '\r',
    '\u0301',
    '\u00a0',
  ];
  const gap = fc.constantFrom('', '', ' ', ' ', '\n', '\n', '\n\n', '  \n', '\n    ');
  const texts = fc
    .array(fc.tuple(fc.constantFrom(...pieces), gap), { maxLength: 40, size: 'max' })
    .map((parts) => parts.flat().join(''));
  const inOrder = (spans, { start, end }) =>
    [start, ...spans.flatMap((span) => [span.start, span.end]), end].every(
      (offset, index, all) => offset >= (all[index - 1] ?? 0),
    );

  it.each(TEXT_EXTENSIONS)(
    'gives storable, ordered and disjoint blocks as %s',
    async (extension) => {
      const property = fc.asyncProperty(texts, async (source) => {
        const { text, blocks, sections } = await parse(`a.${extension}`, source);
        const faulty = blocks.filter(
          (block, index) =>
            block.start >= block.end ||
            !sections[block.section] ||
            (block.owner ?? -1) >= index ||
            !inOrder(block.markup ?? [], block) ||
            !inOrder(block.cells ?? [], block),
        );
        expect(faulty).toEqual([]);
        expect(inOrder(blocks, { start: 0, end: text.length })).toBe(true);
        expect(text).toBe(text.normalize().replaceAll('\r', ''));
        expect(JSON.stringify([text, blocks, sections])).not.toMatch(/\\u0000|\\ud[89a-f]/);
      });
      await fc.assert(property, { seed: 4, numRuns: 500 });
    },
  );
});
