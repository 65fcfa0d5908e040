import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it } from '@jest/globals';
import { parseDocument } from '../../src/modules/parsing/parse-document.js';
import { buildDocusaurus, FIRST_BUILD_MS } from '../support/docusaurus.js';
import { program, run } from '../support/programs.js';
import { SourceReader } from '../support/source-reader.js';
import { writeFiles } from '../support/write-files.js';
import { WebSite } from '../support/web-site.js';

const PAGES = {
  'docs/index.md': '# Welcome\n\nWidget runs jobs.\n',
  'docs/guide/retries.md': [
    '# Retries',
    'A job is tried three times.',
    '## Back-off & jitter',
    'The wait doubles each time.',
    '```sh\nwidget retry --all\n```',
    '## 重试次数',
    '最多三次。',
  ].join('\n\n'),
  'docs/guide/workers.md': '# Workers\n\nEach worker takes one job.\n',
};

let site: WebSite;
let folder: string;

beforeEach(async () => {
  site = await WebSite.start();
  folder = mkdtempSync(join(tmpdir(), 'footnote-site-'));
});
afterEach(() => {
  site.stop();
  rmSync(folder, { recursive: true });
});

/** Each page is found once and holds only what its author wrote, under headings that links reach. */
async function expectCleanPages(built: string): Promise<void> {
  site.addFolder(built, '/manual/');
  const reader = new SourceReader({ url: `${site.origin}/manual/` });
  const { read } = await reader.sync();
  expect(read).toEqual(['guide/retries/index.html', 'guide/workers/index.html', 'index.html']);
  const documentId = 'guide/retries/index.html';
  const { text: html = '', url } = reader.held.get(documentId) ?? {};
  expect(url).toBe(`${site.origin}/manual/guide/retries/`);

  const page = await parseDocument({ documentId, bytes: Buffer.from(html) });
  expect(page.text.split(/\n+/).filter(Boolean)).toEqual([
    'Retries',
    'A job is tried three times.',
    'Back-off & jitter',
    'The wait doubles each time.',
    'widget retry --all',
    '重试次数',
    '最多三次。',
  ]);
  const subsections = page.sections.filter(({ headings }) => headings.length > 1);
  expect(subsections).toHaveLength(2);
  for (const { anchor } of subsections)
    expect(html).toMatch(new RegExp(`<h2[^>]* id="?${anchor}[" >]`));

  site.takeServed();
  expect((await reader.sync()).read).toEqual([]);
  expect(site.takeServed()).toEqual(['/manual/sitemap.xml']);
}

it.each(['mkdocs', 'readthedocs', 'material'])('reads MkDocs with the theme %s', async (theme) => {
  const settings = `site_name: Widget\nsite_url: ${site.origin}/manual/\ntheme: ${theme}\nmarkdown_extensions:\n  - toc: { permalink: true }\n`;
  writeFiles(folder, { ...PAGES, 'mkdocs.yml': settings });
  expect(await run(program('mkdocs'), ['build', '--quiet'], { cwd: folder })).toMatchObject({
    code: 0,
  });
  await expectCleanPages(join(folder, 'site'));
});

it(
  'reads Docusaurus, also at another address than it was built for',
  async () => {
    const settings = {
      title: 'Widget',
      url: 'https://docs.example.com',
      baseUrl: '/manual/',
      presets: [
        ['classic', { blog: false, docs: { routeBasePath: '/', editUrl: 'https://example.com/' } }],
      ],
      themeConfig: { navbar: { title: 'Widget' }, footer: { copyright: 'All rights reserved.' } },
    };
    const config = `module.exports = ${JSON.stringify(settings)};`;
    await expectCleanPages(await buildDocusaurus({ ...PAGES, 'docusaurus.config.js': config }));
  },
  FIRST_BUILD_MS,
);
