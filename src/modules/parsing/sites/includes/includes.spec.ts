import iconv from 'iconv-lite';
import { blocksOf } from '../../../../../test/support/parsed-blocks.js';
import { readSite } from '../../../../../test/support/sites.js';

const APP = [
  '# --8<-- [start:s]',
  'a = 1',
  '# --8<-- [end:s]',
  '# region r',
  'b = 2',
  '# endregion',
  '# tag::t[]',
  'c = 3',
  '# end::t[]',
];
const FILES = {
  'one.py': 'x = 1\n',
  'app.py': APP.join('\r\n'),
  'lib.py':
    'class A:\n    @cached\n    def f(self):\n        return 1\n\n    def g(self):\n        pass\n',
  'docs/_part.md': '---\ntitle: Part\n---\nShared text.\n',
  'docs/_props.mdx': "import Part from './_part.md';\n\nPort {props.port}.\n\n<Part />\n",
  'docs/long.md': '# Long\n\n## One\n\nFirst.\n\n## Two\n\nSecond.\n',
  'docs/part.rst': 'Before.\n\n.. cut\n\nShared text.\n',
  'docs/part.adoc': 'Shared text.\n',
};
const SHARED = 'paragraph: Shared text.';

it.each([
  ['md', '--8<-- "docs/_part.md"', [SHARED]],
  ['md', '!!! note\n\n    ```py\n    --8<-- "app.py:s"\n    ```', ['code: a = 1']],
  ['md', '```\n--8<--\napp.py:2:2\n; app.py\none.py\n--8<--\n```', ['code: a = 1\nx = 1']],
  ['md', '{* ../app.py ln[2,5:5] hl[2] *}', ['code: a = 1\nb = 2']],
  ['md', '```\n{!> one.py!}\n```', ['code: x = 1']],
  ['md', '{% include-markdown "./long.md" start="## Two" %}', ['paragraph: Second.']],
  ['md', '<<< @/app.py#r{1} [App]', ['code: b = 2']],
  ['md', '<!--@include: ./_part.md-->', [SHARED]],
  ['md', '<!-- @include: ./long.md#one -->', ['paragraph: First.']],
  ['md', '<!--@include: ./long.md{9,}-->', ['paragraph: Second.']],
  ['md', '{{% readfile "_part.md" %}}', [SHARED]],
  [
    'md',
    '- Run:\n\n  {{< readfile file="/one.py" code="true" lang="py" >}}',
    ['list-item: Run:', 'code: x = 1 < Run:'],
  ],
  ['md', '```{literalinclude} ../app.py\n:lines: 2\n```', ['code: a = 1']],
  ['mdx', 'import P from \'./_props.mdx\';\n\n<P port="80" />', ['paragraph: Port 80.', SHARED]],
  [
    'mdx',
    "import Code from '!!raw-loader!@site/one.py';\n\n<CodeBlock>{Code}</CodeBlock>",
    ['code: x = 1'],
  ],
  ['rst', '.. include:: part.rst\n   :start-after: .. cut\n\nEnd.', [SHARED, 'paragraph: End.']],
  [
    'rst',
    '.. literalinclude:: ../lib.py\n   :pyobject: A.f',
    ['code: @cached\ndef f(self):\n    return 1'],
  ],
  [
    'rst',
    '.. literalinclude:: /app.py\n   :start-after: region r\n   :end-before: endregion',
    ['code: b = 2'],
  ],
  ['adoc', ':name: part\n\ninclude::{name}.adoc[]', [SHARED]],
  [
    'adoc',
    '----\ninclude::../app.py[tag=t]\ninclude::../app.py[lines=2..2]\n----',
    ['code: c = 3\na = 1'],
  ],
])('in %s, reads what %j includes', async (extension, text, blocks) => {
  const id = `docs/page.${extension}`;
  const site = await readSite({ ...FILES, [id]: text });
  expect((await site.parse(id)).warnings).toEqual([]);
  expect(await site.blocks(id)).toEqual(blocks);
});

it.each([
  [
    'md',
    '```\n<<< @/one.py\n{* one.py *}\n;--8<-- "one.py"\n```\n\nWrite `{{< readfile "one.py" >}}`.',
  ],
  ['rst', 'Write::\n\n   .. literalinclude:: ../one.py\n\n..\n   .. include:: part.rst'],
  [
    'adoc',
    'ifdef::internal[]\ninclude::part.adoc[]\nendif::[]\n\n////\ninclude::part.adoc[]\n////',
  ],
])(
  'in %s, leaves alone an include that is only shown or is switched off',
  async (extension, text) => {
    const site = await readSite({ ...FILES, [`docs/page.${extension}`]: text });
    expect(site.pages.get(`docs/page.${extension}`)).toEqual({
      bytes: Buffer.from(text),
      includes: [],
    });
  },
);

it.each([
  ['../../outside.md', 'it is outside the folder'],
  ['https://example.com/a.md', 'it is outside the folder'],
  ['/etc/hostname', 'it is not in the folder, or is ignored or a link'],
  ['.env', 'dot files are never included'],
  ['a/../.keys/a.md', 'dot files are never included'],
  ['page.md', 'it includes itself'],
  ['erased.md', 'it was erased'],
  ['a.bin', 'it is not text in UTF-8 or in the encoding that was named'],
  ['large.txt', 'it cannot be read, or is over 4 MiB'],
])('warns of %s, because %s', async (target, reason) => {
  const files = {
    '../../outside.md': 'No.',
    '.env': 'No.',
    '.keys/a.md': 'No.',
    'erased.md': 'No.',
    'a.bin': Buffer.from([0, 255]),
    'large.txt': Buffer.alloc(5 << 20, 'a'),
  };
  const site = await readSite(
    { ...files, 'page.md': `Text.\n\n<!--@include: ${target}-->\n` },
    { folder: 'a/docs', erased: ['erased.md'] },
  );
  const page = await site.parse('page.md');
  expect(page.warnings).toEqual([`includes ${target}, which it was read without: ${reason}.`]);
  expect(page.text.trim()).toBe('Text.');
});

it('warns of a part that the file does not have, and takes none of it', async () => {
  const page = await (
    await readSite({ ...FILES, 'page.md': '--8<-- "app.py:other"' })
  ).parse('page.md');
  expect(page).toMatchObject({
    text: '',
    warnings: [expect.stringContaining('the part that it names is not there')],
  });
});

it('stops includes that multiply', async () => {
  const levels = Array.from(
    { length: 12 },
    (_, level) => [`${level}.inc`, `Word.\n${`--8<-- "${level + 1}.inc"\n`.repeat(10)}`] as const,
  );
  const site = await readSite({
    ...Object.fromEntries(levels),
    '12.inc': 'End.',
    'page.md': '--8<-- "0.inc"',
  });
  const { text, warnings } = await site.parse('page.md');
  expect(text.match(/Word|End/g)).toHaveLength(500);
  expect(warnings).toContainEqual(expect.stringContaining('the page includes too much'));
});

it('publishes no fragment by itself, but keeps pages, files that are included in part, and a cycle', async () => {
  const site = await readSite({
    'mkdocs.yml': 'site_name: W',
    'docs/index.md': [
      '# Home',
      '--8<-- "README.md"',
      '--8<-- "docs/bit.md"',
      '--8<-- "docs/page.md"',
      '--8<-- "NOTES.md:1:1"',
    ].join('\n\n'),
    'README.md': '# Widget',
    'NOTES.md': 'One.\nTwo.',
    'docs/bit.md': 'A bit.',
    'docs/page.md': '# Page',
    'docs/x.md': '--8<-- "docs/y.md"',
    'docs/y.md': '--8<-- "docs/x.md"',
  });
  expect(site.partials).toEqual(['README.md', 'docs/bit.md']);
  expect((await site.parse('docs/index.md')).includes).toEqual([
    'NOTES.md',
    'README.md',
    'docs/bit.md',
    'docs/page.md',
  ]);
});

it('reads a page and what it includes in the encoding that is named', async () => {
  const files = {
    'a.md': iconv.encode('备份\n\n--8<-- "b.inc"', 'gbk'),
    'b.inc': iconv.encode('恢复', 'gbk'),
  };
  expect(await (await readSite(files, { encodingOf: () => 'gbk' })).blocks('a.md')).toEqual([
    'paragraph: 备份',
    'paragraph: 恢复',
  ]);
});

it('ignores a page note that is already in the file', async () => {
  const site = await readSite({ 'a.md': 'Text.\n<!-- footnote-page {"includes":["b.md"]} -->\n' });
  expect((await site.parse('a.md')).includes).toBeUndefined();
});

it("knows the substitutions of Sphinx's configuration", async () => {
  const conf =
    'project = "W"\nversion = release = "3.1"\nrst_epilog = """\n.. |name| replace:: Widget |release|\n"""';
  expect(
    await (await readSite({ 'conf.py': conf, 'a.rst': 'Use |name|.' })).blocks('a.rst'),
  ).toEqual(['paragraph: Use Widget 3.1.']);
});

it.each([
  [
    '//// tab | Linux\n\n/// note\n\nUse apt.\n\n///\n\n////',
    ['term: Linux', 'paragraph: Use apt. < Linux'],
  ],
  [
    '(label)=\n```{tab-item} Linux\n:sync: a\nUse apt.\n```\n\n```{toctree}\nother\n```',
    ['term: Linux', 'paragraph: Use apt. < Linux'],
  ],
  ["```mdx-code-block\nimport Tabs from '@theme/Tabs';\n```\n\nUse apt.", ['paragraph: Use apt.']],
  ["<!-- prettier-ignore -->\nimport A from './a.js';\n\nUse apt.", ['paragraph: Use apt.']],
])('prints no marks of %j', async (text, blocks) => {
  expect(await blocksOf('a.md', text)).toEqual(blocks);
});
