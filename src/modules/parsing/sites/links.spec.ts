import { type Files, readSite } from '../../../../test/support/sites.js';
import { pageUrl } from './page-url.js';

const HOME = 'https://docs.example.com';
const fields = (...lines: string[]) => `---\n${lines.join('\n')}\n---\nText.\n`;

/** Each page is given as its route, or as its text and its route. Null is no link. */
async function expectRoutes(
  configuration: Files,
  pages: Record<string, string | null | [string, string | null]>,
  folder?: string,
) {
  const rows = Object.entries(pages).map(
    ([id, page]) => [id, ...(Array.isArray(page) ? page : (['Text.', page] as const))] as const,
  );
  const site = await readSite(
    { ...configuration, ...Object.fromEntries(rows.map(([id, text]) => [id, text])) },
    { folder },
  );
  expect(site.warnings).toEqual([]);
  expect(site.links).toEqual(
    Object.fromEntries(rows.map(([id, , route]) => [id, route === null ? '' : HOME + route])),
  );
  return site;
}

describe('MkDocs', () => {
  it('links the pages of its docs folder, and no other file', () =>
    expectRoutes(
      {
        'mkdocs.yml': `site_url: !ENV [SITE, '${HOME}/m']\ndocs_dir: pages\nexclude_docs: |\n  drafts/\n`,
      },
      {
        'pages/index.md': '/m/',
        'pages/README.md': null,
        'pages/guide/README.md': '/m/guide/',
        'pages/guide/首 页.md': '/m/guide/%E9%A6%96%20%E9%A1%B5/',
        'pages/reindex.md': '/m/reindex/',
        'pages/drafts/a.md': null,
        'CHANGES.md': null,
      },
    ));

  it('is found above the ingested folder, with what it inherits', () =>
    expectRoutes(
      {
        '../mkdocs.yml': 'INHERIT: base.yml\nuse_directory_urls: no',
        '../base.yml': `site_url: ${HOME}`,
      },
      { 'index.md': '/index.html', 'a/b.md': '/a/b.html' },
      'docs',
    ));

  it('follows translations in folders side by side, and those of the plugin', async () => {
    await expectRoutes(
      { 'en/mkdocs.yml': `site_url: ${HOME}/\nextra:\n  alternate:\n  - link: /\n  - link: /zh/` },
      { 'en/docs/a.md': '/a/', 'zh/docs/a.md': '/zh/a/' },
    );
    const plugin = 'plugins:\n- i18n:\n    languages: [{locale: en, default: true}, {locale: de}]';
    const site = await expectRoutes(
      { 'mkdocs.yml': `site_url: ${HOME}\n${plugin}` },
      { 'docs/a.md': '/a/', 'docs/index.de.md': '/de/' },
    );
    expect((await site.parse('docs/index.de.md')).labels).toEqual({ language: 'de' });
  });
});

describe('Docusaurus', () => {
  it('follows slugs, ids, number prefixes and the indexes of categories', () =>
    expectRoutes(
      { 'docusaurus.config.js': `module.exports = { url: '${HOME}', baseUrl: '/d/' };` },
      {
        'docs/01-start/02-install.md': '/d/docs/start/install',
        'docs/01-start/README.mdx': '/d/docs/start/',
        'docs/api/api.md': '/d/docs/api/',
        'docs/2.0-notes.md': '/d/docs/2.0-notes',
        'docs/api/a.md': [fields('id: other'), '/d/docs/api/other'],
        'docs/api/b.md': [fields('slug: /top'), '/d/docs/top'],
        'docs/api/c.md': [fields('slug: ../beside'), '/d/docs/beside'],
        'docs/draft.md': [fields('draft: true'), null],
        'docs/_part.md': null,
        'blog/2030-01-02-hello/index.md': '/d/blog/2030/01/02/hello',
        'src/pages/about.md': '/d/about',
      },
    ));

  it('reads versions, languages and further plugins from TypeScript, and labels the pages', async () => {
    const script = `
      import type { Config } from '@docusaurus/types';
      const host = process.env.HOST ?? 'docs.example.com';
      // url: 'https://old.example.com',
      const config: Config = {
        themeConfig: { url: 'https://other.example.com' },
        url: \`https://\${host}\`, baseUrl: process.env.NODE_ENV === 'production' ? '/' : '/dev/', trailingSlash: true,
        presets: [['classic', { docs: { routeBasePath: '/', sidebarPath: require.resolve('./s.js') } satisfies Options }]],
        plugins: [['@docusaurus/plugin-content-docs', { id: 'sdk', path: 'sdk', routeBasePath: 'kit' }]],
      };
      export default config;`;
    const translated = 'i18n/fr/docusaurus-plugin-content-docs/version-1.0/a.md';
    const site = await expectRoutes(
      { 'docusaurus.config.ts': script, 'versions.json': '["2.0", "1.0"]' },
      {
        'docs/a.md': '/next/a/',
        'versioned_docs/version-2.0/a.md': '/a/',
        'versioned_docs/version-1.0/a.md': '/1.0/a/',
        [translated]: '/fr/1.0/a/',
        'sdk/a.md': '/kit/a/',
      },
    );
    expect((await site.parse(translated)).labels).toEqual({ version: '1.0', language: 'fr' });
    expect((await site.parse('docs/a.md')).labels).toEqual({ version: 'next', language: 'en' });
  });
});

it('follows Hugo: sections, bundles, slugs, permalinks and languages', () =>
  expectRoutes(
    {
      'config/_default/hugo.toml': `baseurl = "${HOME}/h/"\n[permalinks]\nnews = "/:year/:slug/"`,
      'config/_default/languages.yaml': 'en: {}\nfr: {}',
    },
    {
      'content/_index.md': '/h/',
      'content/Guide/_index.fr.md': '/h/fr/guide/',
      'content/Guide/First Steps.md': '/h/guide/first-steps/',
      'content/Guide/a.md': ['+++\nslug = "b"\n+++\n', '/h/guide/b/'],
      'content/Guide/c.md': [fields('url: /moved'), '/h/moved/'],
      'content/bundle/index.md': '/h/bundle/',
      'content/bundle/part.md': null,
      'content/news/x.md': [fields('title: Big News', 'date: 2030-04-05'), '/h/2030/big-news/'],
    },
  ));

it('follows VitePress: its source folder, rewrites, and settings from another file', async () => {
  const shared = `export const shared = defineConfig({ base: '/v/', sitemap: { hostname: '${HOME}' } })`;
  await expectRoutes(
    {
      'site/.vitepress/config.mts': `import { shared } from './shared'\nexport default defineConfig({ ...shared, srcDir: 'src', rewrites: { 'en/:rest*': ':rest*' } })`,
      'site/.vitepress/shared.ts': shared,
    },
    {
      'site/src/en/a/index.md': '/v/a/',
      'site/src/zh/b.md': '/v/zh/b.html',
      'site/src/README.md': '/v/README.html',
      'site/notes.md': null,
    },
  );
});

it('follows Sphinx, with the builder that Read the Docs is given', async () => {
  const conf = {
    'doc/conf.py': `project = 'W'\nhtml_baseurl = os.environ.get("URL", "${HOME}/en/")\nexclude_patterns = ['old']`,
  };
  await expectRoutes(conf, {
    'doc/index.rst': '/en/index.html',
    'doc/old/a.rst': null,
    'doc/a.md': null,
  });
  await expectRoutes(
    { ...conf, '.readthedocs.yaml': 'sphinx:\n  builder: dirhtml' },
    { 'doc/index.rst': '/en/', 'doc/a.rst': '/en/a/' },
  );
});

it.each([
  ['mkdocs.yml', 'site_url: [', 'needs mkdocs.yml to be valid YAML'],
  ['mkdocs.yml', '&a {INHERIT: mkdocs.yml, b: *a}', 'needs mkdocs.yml to be valid YAML'],
  ['docusaurus.config.js', 'export default {', 'is not valid JavaScript or TypeScript'],
  [
    'docusaurus.config.js',
    `export default { url: '${HOME}', baseUrl: baseOf(1) }`,
    'computes baseUrl as it runs',
  ],
  [
    'docusaurus.config.js',
    'const a = b, b = a; export default a',
    'computes its settings as it runs',
  ],
])('guesses no link from %s that holds %s', async (name, text, reason) => {
  const site = await readSite({ [name]: text, 'docs/a.md': 'Text.' });
  expect(site.links).toEqual({ 'docs/a.md': '' });
  expect(site.warnings).toEqual([`${name} ${reason}, so the links of its site are not known.`]);
});

it('says that a configuration is too large, in the folder or above it', async () => {
  const large = `site_url: ${HOME}\n#${'-'.repeat(2_000_000)}`;
  const above = await readSite({ '../mkdocs.yml': large, 'a.md': 'Text.' }, { folder: 'docs' });
  const inside = await readSite({ 'mkdocs.yml': large.slice(0, 300_000), 'docs/a.md': 'Text.' });
  expect([...above.warnings, ...inside.warnings]).toEqual(
    ['../mkdocs.yml', 'mkdocs.yml'].map(
      (name) =>
        `${name} needs ${name} to be at most 256 KiB, so the links of its site are not known.`,
    ),
  );
});

it('names the setting that a site with no URL lacks, once', async () => {
  const pages = { 'docs/a.md': 'Text.', 'docs/b.md': 'Text.' };
  expect((await readSite({ 'mkdocs.yml': 'site_name: W', ...pages })).unlinked).toEqual([
    expect.stringMatching(/^mkdocs.yml names no URL in site_url, /),
  ]);
  expect((await readSite({ 'mkdocs.yml': `site_url: ${HOME}`, ...pages })).unlinked).toEqual([]);
});

it('takes the files of other programs for no site, and leaves a plain page as it is', async () => {
  const site = await readSite({
    'config.yaml': 'a: [',
    'conf.py': 'DEBUG = True',
    'content/a.md': 'Text.',
  });
  expect(site.warnings).toEqual([]);
  expect(site.pages.get('content/a.md')).toEqual({ bytes: Buffer.from('Text.'), includes: [] });
});

it.each([
  ['', `${HOME}/m/`, `${HOME}/m/a/`],
  ['', 'javascript:alert(1)', ''],
  ['', 'https://user:secret@docs.example.com/?a#b', `${HOME}/a/`],
  [HOME, `${HOME}/m/`, `${HOME}/m/a/`],
  [HOME, '/m/', `${HOME}/m/a/`],
  [`${HOME}/en/stable`, '', `${HOME}/en/stable/a/`],
  ['https://files.example.com/x', `${HOME}/m/`, 'https://files.example.com/x/docs/a.md'],
  ['https://git.example.com/o/r/blob/main', '', 'https://git.example.com/o/r/blob/main/docs/a.md'],
  ['https://preview.example.com/{route}', `${HOME}/m/`, 'https://preview.example.com/a/'],
  [`${HOME}/{stem}.html`, `${HOME}/m/`, `${HOME}/docs/a.html`],
])('with the base URL "%s", links a page of the site "%s" to "%s"', (baseUrl, site, link) => {
  expect(pageUrl(baseUrl, 'docs/a.md', { site, route: 'a/' })).toBe(link);
});

describe('anchors', () => {
  const page = [
    '# Title',
    '## 2. Café & bar',
    '## 安装',
    '## Setup',
    '## Setup',
    '## Own { #mine }',
  ].join('\n\n');
  const slugify =
    'markdown_extensions:\n- toc:\n    slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}';

  it.each([
    ['mkdocs.yml', 'site_name: W', ['title', '2-cafe-bar', '_1', 'setup', 'setup_1', 'mine']],
    ['mkdocs.yml', slugify, ['title', '2-café--bar', '安装', 'setup', 'setup_1', 'mine']],
    [
      'mkdocs.yml',
      "markdown_extensions: {toc: {slugify: !!python/name:own.slug ''}}",
      [null, null, null, null, null, 'mine'],
    ],
    [
      'docusaurus.config.js',
      'export default {}',
      [null, '2-café--bar', '安装', 'setup', 'setup-1', 'mine'],
    ],
    [
      '.vitepress/config.js',
      'export default {}',
      ['title', '_2-cafe-bar', '安装', 'setup', 'setup-1', 'mine'],
    ],
  ])('are those of %s with %s', async (name, text, anchors) => {
    const site = await readSite({ [name]: text, 'docs/a.md': page });
    expect(await site.anchors('docs/a.md')).toEqual(anchors);
    expect((await site.blocks('docs/a.md')).at(-1)).toBe('heading: Own');
  });
});

it('labels version and language folders, but not departments, and lets front matter win', async () => {
  const files = {
    'v1/en/a.md': 'A.',
    'v2.1/en/a.md': 'A.',
    'v2.1/de/a.md': fields('version: 3'),
    'teams/it/a.md': 'A.',
    'teams/hr/v1/a.md': 'A.',
  };
  const site = await readSite(files);
  const labels = await Promise.all(
    Object.keys(files).map(async (id) => (await site.parse(id)).labels),
  );
  expect(labels).toEqual([
    { version: 'v1', language: 'en' },
    { version: 'v2.1', language: 'en' },
    { version: '3', language: 'de' },
    undefined,
    undefined,
  ]);
});
