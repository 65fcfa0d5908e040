import { readFileSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { fastify } from 'fastify';
import type { Page } from 'playwright-core';
import {
  containing,
  expectAccessible,
  expectText,
  goTo,
  NARROW,
  press,
  seriousFindings,
  useBrowser,
} from '../support/console.js';
import { accepted, Deployment, program, run, until } from '../support/index.js';
import { createWidget } from '../support/visitors.js';

const QUESTION = 'Which port does the cache listen on?';
const FACT = 'The cache listens on port 6379, unless cache_port is set.';
const COMMAND = 'cachectl flush --all';
const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript' };
const PAGES = {
  'docs/index.md': '# Welcome\n\nThis is the manual of the cache.\n',
  'docs/cache.md': [
    '# Cache\n\n## Ports',
    ...Array.from({ length: 60 }, (_, at) => `Filler paragraph number ${at} takes up room.`),
    'The **cache** listens on [port 6379](index.md), unless `cache_port` is set.',
    `## Flushing\n\nTo flush all entries, run this:\n\n\`\`\`sh\n${COMMAND}\n\`\`\``,
    '## 备份\n\n备份文件保留三十五天，之后自动删除。\n',
  ].join('\n\n'),
};

const { open, signedIn } = useBrowser();
const web = fastify();
let site: Deployment;
let origin: string;
let widgetId: string;

/** Material for MkDocs with the tag in its configuration, and bare pages under a strict policy. */
beforeAll(async () => {
  site = await Deployment.start();
  const project = site.folder(PAGES);
  web.get('/*', ({ url }, reply) => {
    const path = new URL(url, origin).pathname.replace(/\/$/, '/index.html');
    void reply.type(TYPES[extname(path)] ?? 'application/octet-stream');
    return readFileSync(join(project, 'site', path));
  });
  web.get<{ Querystring: { lang?: string; widget?: string } }>('/strict', ({ query }, reply) =>
    reply
      .type('text/html; charset=utf-8')
      .header(
        'content-security-policy',
        `default-src 'none'; script-src ${site.url}; connect-src ${site.url}; require-trusted-types-for 'script'; trusted-types 'none'`,
      )
      .send(
        `<!doctype html><html lang="${query.lang ?? 'en'}"><title>Manual</title><main><h1>Manual</h1></main>
        <script src="${site.url}/widget.js" data-widget="${query.widget ?? widgetId}" async></script>`,
      ),
  );
  origin = await web.listen({ host: '127.0.0.1', port: 0 });
  const ingest = ['ingest', join(project, 'docs'), '--scope', 'manual'];
  const configure = (more: string) =>
    writeFileSync(
      join(project, 'mkdocs.yml'),
      `site_name: Manual\nsite_url: ${origin}/\ntheme: {name: material, font: false, palette: {scheme: default}}\n${more}`,
    );
  configure('');
  await succeeded(site.cli(ingest));
  ({ widgetId } = await newWidget());
  configure(`extra_javascript: ['${site.url}/widget.js?widget=${widgetId}']`);
  await succeeded(run(program('mkdocs'), ['build', '-q'], { cwd: project }));
});
afterAll(() => Promise.all([site?.stop(), web.close()]));

async function succeeded(command: ReturnType<typeof run>): Promise<void> {
  const { code, stderr } = await command;
  if (code !== 0) throw new Error(stderr);
}

const newWidget = (limits?: object) =>
  createWidget(site.api, { scopes: ['manual'], origins: [origin], limits });
const newestTask = async () => accepted(await site.api.get('/v1/research-tasks')).items[0];
const field = (page: Page) => page.locator('footnote-ask textarea');

async function openBox(path: string, options = {}): Promise<Page> {
  const page = await open(origin + path, options);
  await page.locator('footnote-ask .launcher').click();
  return page;
}

/** Gives the new turn once it has an answer or a failure. */
async function ask(page: Page, question: string) {
  const turn = page.locator('.turn').nth(await page.locator('.turn').count());
  await field(page).fill(question);
  await field(page).press('Enter');
  await turn.locator('.feedback, .failure').waitFor();
  return turn;
}

it('serves the script with no key, in under 40 kB gzipped', async () => {
  const { bytes, headers } = await site.api.as().get('/widget.js');
  expect(gzipSync(bytes).length).toBeLessThan(40_000);
  expect(headers.get('content-encoding')).toBe('gzip');
  const known = { headers: { 'if-none-match': headers.get('etag') } };
  expect((await site.api.as().get('/widget.js', known)).status).toBe(304);
});

describe('on a site made with Material for MkDocs', () => {
  it('takes every key typed, links to the quote itself, and keeps the conversation on the next page', async () => {
    const page = await open(`${origin}/`);
    await page.locator('footnote-ask .launcher').waitFor();
    await page.keyboard.press('Control+i');
    // The theme takes S, F and / for its search, and N and P to turn the page.
    await page.keyboard.type('s f / n p');
    expect([await field(page).inputValue(), page.url()]).toEqual(['s f / n p', `${origin}/`]);

    const turn = await ask(page, QUESTION);
    await expectText(turn.locator('.answer'), containing(FACT));
    const href = await turn.getByRole('link', { name: 'Cache › Ports' }).getAttribute('href');
    expect(await turn.getByRole('link', { name: 'Source 1' }).getAttribute('href')).toBe(href);
    expect(href).toContain(`text=${encodeURIComponent(FACT)}`);
    await page.goto(href);
    // The section's anchor alone would leave its heading in the window.
    await until(async () => (await page.locator('#ports').boundingBox()).y < -500);

    await page.locator('footnote-ask .launcher').click();
    await expectText(page.locator('.turn h3'), QUESTION);
    await page.keyboard.press('Escape');
    expect(await page.locator('footnote-ask .launcher:focus').count()).toBe(1);

    expect(await page.locator('footnote-ask .dark').count()).toBe(0);
    await page.evaluate('document.body.dataset.mdColorScheme = "slate"');
    await page.locator('footnote-ask .dark').waitFor({ state: 'attached' });
  });
});

describe('under a strict policy with Trusted Types', () => {
  it('follows up, copies code, takes feedback, offers leads, and passes axe', async () => {
    const page = await openBox('/strict', { permissions: ['clipboard-read', 'clipboard-write'] });
    expect(await seriousFindings(page)).toEqual([]);
    await ask(page, QUESTION);
    const first = await newestTask();

    const turn = await ask(page, 'How do I flush all entries?');
    await press(turn, 'Copy');
    await turn.getByRole('button', { name: 'Copied' }).waitFor();
    expect(await page.evaluate('navigator.clipboard.readText()')).toBe(COMMAND);
    await press(turn, 'Not helpful');
    await turn.getByRole('textbox').fill('It lacks a warning.');
    await press(turn, 'Send');
    await turn.getByRole('textbox').waitFor({ state: 'hidden' });
    expect(await newestTask()).toMatchObject({
      followUpTo: first.taskId,
      feedback: { rating: 'unhelpful', comment: 'It lacks a warning.' },
    });
    await expectAccessible(page);

    await press(page, 'New conversation');
    const question = 'Who invented the <img src=x> cache eviction lottery in Uruguay?';
    const unanswered = await ask(page, question);
    await expectText(unanswered.locator('h3, .notice strong'), question, containing('No answer'));
    expect(await unanswered.getByRole('link').count()).toBeGreaterThan(0);
    expect((await newestTask()).followUpTo).toBeNull();
    await expectAccessible(page);
  });

  it('speaks Chinese on a Chinese page, and leaves Enter to an input method', async () => {
    const page = await openBox('/strict?lang=zh-CN', { viewport: NARROW });
    const browser = await page.context().newCDPSession(page);
    const composing = { text: 'beifen', selectionStart: 6, selectionEnd: 6 };
    await browser.send('Input.imeSetComposition', composing);
    await browser.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter' });
    expect(await field(page).inputValue()).toBe('beifen');
    await browser.send('Input.insertText', { text: '备份' });

    const turn = await ask(page, '备份文件保留多少天？');
    await expectText(turn.locator('.answer'), containing('三十五天'));
    await expectText(turn.locator('h4').first(), '来源');
    expect(await page.getByRole('dialog').boundingBox()).toMatchObject(NARROW);
  });

  it('shows progress, and cancels the task when it is stopped', async () => {
    const page = await openBox('/strict');
    const pause = await site.process.arm('run.planner', { action: 'pause' });
    await field(page).fill(QUESTION);
    await press(page, 'Ask');
    await expectText(page.locator('.progress'), 'Writing the answer…');
    await press(page, 'Stop');
    const { taskId } = await newestTask();
    await site.api.waitForTask(taskId, ['cancelling', 'cancelled']);
    await pause.disarm();

    await press(page, 'Try again');
    await expectText(page.locator('.answer'), containing(FACT));
  });

  it('keeps the conversation through a passing refusal', async () => {
    const page = await openBox('/strict');
    await ask(page, QUESTION);
    const refuseOnce = (path: RegExp, status: number) =>
      page.route(
        path,
        (route) => route.fulfill({ status, headers: { 'access-control-allow-origin': origin } }),
        { times: 1 },
      );
    await refuseOnce(/research-tasks\/[^/]+$/, 429);
    await refuseOnce(/\/report$/, 503);
    await page.reload();
    await page.locator('footnote-ask .launcher').click();
    await expectText(page.locator('.answer'), containing(FACT));

    await refuseOnce(/\/report$/, 500);
    await page.reload();
    await page.locator('footnote-ask .launcher').click();
    await page.locator('.foot').getByText('Something went wrong').waitFor();
    await ask(page, QUESTION);
    expect((await newestTask()).followUpTo).toBeNull();
  });

  it('gets a new token when its own is refused, and says when the budget is spent', async () => {
    const { widgetId: id } = await newWidget({ dailyBudget: 2 });
    const page = await openBox(`/strict?widget=${id}`);
    await ask(page, QUESTION);
    // To the box, this is the same 401 as an expiry.
    await site.sql(`UPDATE widgets SET token_key = sha256(token_key) WHERE id = $1`, [id]);

    const renewed = await ask(page, QUESTION);
    await expectText(renewed, expect.stringMatching(/has expired.*port 6379/s));
    const refused = await ask(page, QUESTION);
    await expectText(refused.locator('.failure'), containing('No more questions can be taken'));
  });
});

it('is made, budgeted and deleted in the console, which says what becomes public', async () => {
  const page = await signedIn(site.api);
  await goTo(page, 'Widgets');
  await press(page, 'New widget');
  await page.getByRole('checkbox', { name: 'manual' }).check();
  await page.getByLabel('Sites that show it').fill('docs.test/guide/');
  await expectText(page.locator('form .notice'), containing('every document in manual'));
  await expectAccessible(page);
  await press(page, 'Make public and create');

  const card = page.getByRole('region', { name: 'https://docs.test' });
  await press(card, 'Change the budget');
  await card.getByLabel('Questions a day').fill('50');
  await press(card, 'Save');
  await card.getByText('0 of 50 questions today').waitFor();
  const made = accepted(await site.api.get('/v1/widgets')).items.at(-1);
  await expectText(
    card.locator('code'),
    `<script src="${site.url}/widget.js" data-widget="${made.widgetId}" async></script>`,
  );
  await expectAccessible(page);

  page.once('dialog', (dialog) => void dialog.accept());
  await press(card, 'Delete');
  await card.waitFor({ state: 'detached' });
  expect((await site.api.get('/v1/widgets')).text).not.toContain(made.widgetId);
});
