import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { compareWithBuilt, SITE_URL } from '../support/built-site.js';
import { buildDocusaurus, FIRST_BUILD_MS } from '../support/docusaurus.js';
import { program, run } from '../support/programs.js';
import { writeFiles } from '../support/write-files.js';

const HEADINGS = [
  'Install',
  'Install',
  'Install 1',
  '2. Café & crème (v1.2)',
  '安装与配置',
  '配置 TLS',
  '备份',
  "What's `max_size`?",
  'Read/write - *fast*',
  '`__init__` and C++',
  'Größe',
  'Launch 🚀 now',
];
const CODE = 'zqfirst = 1\n# start\nzqsecond = 2\n# end\n\ndef run():\n    return zqthird\n';

const scratch = mkdtempSync(join(tmpdir(), 'site-generators-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const sections = (write: (title: string) => string) =>
  HEADINGS.map((title, at) => `${write(title)}\n\nzqs${at}x\n\n`).join('');
const MARKDOWN = `# Guide\n\nzqtop\n\n${sections((title) => `## ${title}`)}`;
const page = (...fields: string[]) =>
  `---\ntitle: Page\n${fields.map((line) => `${line}\n`).join('')}---\n\nzqpage\n`;

async function compare([name = '', ...args]: string[], files: Record<string, string>) {
  const cwd = writeFiles(mkdtempSync(join(scratch, 'site-')), files);
  const { code, stderr } = await run(program(name), args, { cwd });
  expect(code === 0 ? '' : stderr).toBe('');
  return compareWithBuilt(cwd, join(cwd, 'built'));
}

it.each([
  ['its defaults', '', ''],
  [
    'file names and its Unicode slugs',
    'use_directory_urls: false',
    '{slugify: !!python/name:markdown.extensions.toc.slugify_unicode , separator: _}',
  ],
  [
    "PyMdown's slugs",
    '',
    '{slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}}',
  ],
])('agrees with MkDocs, with %s', async (_name, setting, toc) => {
  const result = await compare(['mkdocs', 'build', '--site-dir', 'built'], {
    'mkdocs.yml': `site_name: W\nsite_url: ${SITE_URL}\n${setting}\nmarkdown_extensions:\n- attr_list\n- pymdownx.snippets\n- toc: ${toc || '{}'}\n`,
    'docs/index.md': `${MARKDOWN}## Own { #install_1 }\n\n--8<-- "parts/part.md"\n\n\`\`\`\n--8<-- "app.py"\n\`\`\`\n`,
    'docs/Guide/README.md': page(),
    'docs/Guide/first steps.md': page(),
    'docs/指南/v1.2.md': page(),
    'parts/part.md': 'zqpart\n\n## From a part\n\nzqbelow\n',
    'app.py': CODE,
    'NOTES.md': page(),
  });
  expect(result).toEqual({ faults: [], anchors: 15, unlinked: ['NOTES.md'], unanchored: [] });
});

it.each([
  ['a folder for each language', 'defaultContentLanguageInSubdir = true'],
  [
    'file names and ASCII ids',
    'uglyURLs = true\nmarkup.goldmark.parser.autoHeadingIDType = "github-ascii"',
  ],
])('agrees with Hugo, with %s', async (_name, settings) => {
  const layout = '<body>{{ .Content }}</body>';
  const result = await compare(['hugo', '--destination', 'built'], {
    'hugo.toml': `baseURL = "${SITE_URL}"\n${settings}\n[permalinks]\nnews = "/:year/:month/:slug/"\n[languages.en]\nweight = 1\n[languages.fr]\nweight = 2\n`,
    'layouts/_default/single.html': layout,
    'layouts/_default/list.html': layout,
    'layouts/shortcodes/readfile.html': '{{ readFile (.Get "file") | safeHTML }}',
    'content/_index.md': page(),
    'content/Guide/_index.md': page(),
    'content/Guide/_index.fr.md': page(),
    'content/Guide/First Steps (v1.2).md': `${page()}\n${MARKDOWN}## Own {#own}\n\n{{% readfile file="/parts/part.md" %}}\n`,
    'content/Guide/slug.md': page('slug: Other Name'),
    'content/Guide/url.md': page('url: /moved/here/'),
    'content/Guide/url.fr.md': page('url: ailleurs/'),
    'content/Guide/README.md': page(),
    'content/Guide/draft.md': page('draft: true'),
    'content/指南/index.md': page('slug: 入门'),
    'content/指南/resource.md': page(),
    'content/news/a.md': page('date: 2020-04-05'),
    'parts/part.md': 'zqpart\n',
  });
  expect(result).toMatchObject({ faults: [], anchors: 14, unanchored: [] });
  expect(result.unlinked.filter((id) => id.endsWith('.md'))).toEqual([
    'content/Guide/draft.md',
    'content/指南/resource.md',
  ]);
});

it.each(['html', 'dirhtml'])('agrees with the builder %s of Sphinx', async (builder) => {
  const heading = (title: string) => `${title.replaceAll('`', '``')}\n${'-'.repeat(40)}`;
  const literal = (...options: string[]) =>
    `.. literalinclude:: /app.py\n${options.map((line) => `   ${line}\n`).join('')}\n`;
  const result = await compare(['sphinx-build', '-q', '-b', builder, 'doc', 'built'], {
    '.readthedocs.yaml': `sphinx:\n  builder: ${builder}\n`,
    'doc/conf.py': `project = 'W'\nhtml_baseurl = '${SITE_URL}'\nexclude_patterns = ['old']\nrst_epilog = '.. |name| replace:: zqname'\n`,
    'doc/index.rst': `.. _guide:\n\nGuide\n=====\n\nzqtop |name|\n\n${sections(heading)}.. _labelled:\n\n${heading('恢复')}\n\nzqlast\n`,
    'doc/use/index.rst': `Use\n===\n\n.. include:: ../../part.rst\n\n${literal(':lines: 1')}${literal(':start-after: # start', ':end-before: # end')}${literal(':pyobject: run')}`,
    'doc/use/links.rst': `Links\n=====\n\nzqa \`A <https://example.com>\`_ [#]_\n\n${heading('A')}\n\nzqb\n\n${heading('B')}\n\nzqc\n\n.. [#] Note.\n`,
    'doc/old/a.rst': 'Old\n===\n',
    'doc/app.py': CODE,
    'part.rst': `zqpart\n\n${heading('From a part')}\n\nzqbelow\n`,
  });
  expect(result).toEqual({
    faults: [],
    anchors: 18,
    unlinked: ['doc/old/a.rst'],
    unanchored: ['A'],
  });
});

it(
  'agrees with Docusaurus',
  async () => {
    const { origin, pathname } = new URL(SITE_URL);
    const built = await buildDocusaurus({
      'docusaurus.config.js': `export default { title: 'W', url: '${origin}', baseUrl: '${pathname}', onBrokenLinks: 'ignore', presets: [['classic', { docs: {} }]] };`,
      'versions.json': '["2.0", "1.0"]',
      'versioned_sidebars/version-2.0-sidebars.json': '{}',
      'versioned_sidebars/version-1.0-sidebars.json': '{}',
      'versioned_docs/version-2.0/index.md': page(),
      'versioned_docs/version-1.0/a.md': page(),
      'docs/01-Start/02-first steps.mdx': `import Part from '../_part.mdx';\n\n${MARKDOWN}## Own {#own}\n\n<Part word="zqprop" />\n`,
      'docs/01-Start/README.md': page(),
      'docs/api/api.md': page(),
      'docs/api/2.0-notes.md': page(),
      'docs/api/id.md': page('id: other'),
      'docs/api/absolute.md': page('slug: /top'),
      'docs/api/relative.md': page('slug: ../指南'),
      'docs/draft.md': page('draft: true'),
      'docs/_part.mdx': 'zqpart {props.word}\n\n## From a part\n\nzqbelow\n',
      'blog/2020-01-02-hello/index.md': page(),
      'src/pages/about/index.md': page(),
    });
    expect(await compareWithBuilt(dirname(built), built)).toEqual({
      faults: [],
      anchors: 14,
      unlinked: ['docs/draft.md'],
      unanchored: ['Guide'],
    });
  },
  FIRST_BUILD_MS,
);
