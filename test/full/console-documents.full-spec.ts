import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import {
  answerOn,
  ask,
  containing,
  expectAccessible,
  expectText,
  goTo,
  press,
  useBrowser,
} from '../support/console.js';
import { accepted, type Api, Deployment, eventually } from '../support/index.js';
import { linesAt, pdf } from '../support/pdf.js';

const WHICH_PORT = 'Which port does the proxy listen on?';
const PORT = 'The proxy listens on port 8443.';

let site: Deployment;
const { signedIn } = useBrowser();

beforeAll(async () => {
  site = await Deployment.start();
});
afterAll(() => site?.stop());

async function scopePage(scope: string, api: Api = site.api): Promise<Page> {
  const page = await signedIn(api);
  page.on('dialog', (dialog) => void dialog.accept());
  await page.goto(`${site.url}/console#/documents/${scope}`);
  return page;
}

/** Playwright cannot drag from the desktop, and Chromium's own protocol can. */
async function drop(page: Page, ...files: string[]) {
  const { x, y } = await page.getByText('Drop files or folders').boundingBox();
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await devtools.send('Input.dispatchDragEvent', { type, x, y, data });
}

const fileOf = (name: string, text: string) => join(site.folder({ [name]: text }), name);
const pathsOn = (page: Page) => page.locator('.document .small');
const documentsOf = async (scope: string) =>
  accepted(await site.api.get(`/v1/corpora/${scope}/documents`)).items;

describe('documents', () => {
  /** Chooses these files, whose requests wait until `release` is called. */
  async function startUpload(api: Api, scope: string, names: string[]) {
    const page = await signedIn(api);
    const folder = site.folder(Object.fromEntries(names.map((name) => [name, PORT])));
    let release!: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    await page.route('**/v1/ingestions/**', (route) => released.then(() => route.continue()));
    await page.goto(`${site.url}/console#/documents/${scope}`);
    await page.getByLabel('choose files').setInputFiles(names.map((name) => join(folder, name)));
    await page.getByRole('progressbar').waitFor();
    return { page, folder, release };
  }

  it('are published without a file that vanished, repeats a name or came meanwhile', async () => {
    const names = ['a.md', 'b.md', 'c.md', 'other/a.md', 'gone.md', 'tool.exe'];
    const { page, folder, release } = await startUpload(site.api, 'mixed', names);

    rmSync(join(folder, 'gone.md'));
    await page.locator('[type=file]').setInputFiles(join(folder, 'b.md'));
    release();

    await expectText(
      page.locator('.notice'),
      containing('were not taken'),
      '3 added',
      containing('were left out'),
    );
    expect((await page.locator('.notice li').allTextContents()).sort()).toEqual([
      containing('a.md: Another of these files'),
      containing('gone.md: It could not be read'),
      containing('tool.exe: Footnote does not read'),
    ]);
  });

  it('go on while another page is open, and their outcome outlasts a reload', async () => {
    const { page, release } = await startUpload(site.api, 'left', ['a.md', 'broken.pdf']);

    await goTo(page, 'History');
    release();
    await eventually(async () => expect(await documentsOf('left')).toHaveLength(1));
    await page.reload();
    await page.goBack();

    await expectText(page.locator('.notice'), '1 added', containing('broken.pdf'));
    await expectAccessible(page);
  });

  it('open at the cited page, if they are PDFs', async () => {
    const manual = pdf([linesAt(700, 'Nothing of note is written here.'), linesAt(700, PORT)]);
    await site.api.putDocument('manual.pdf', manual, { scope: 'paged' });
    const page = await signedIn(site.api);
    await ask(page, WHICH_PORT, 'paged');
    await press(page, 'Source 1');
    // A headless browser shows no PDF.
    await page.context().route('**/original**', (route) => route.fulfill({ body: '' }));

    const [tab] = await Promise.all([
      page.waitForEvent('popup'),
      press(page, 'Open the PDF at page 2'),
    ]);

    await tab.waitForURL(/#page=2$/);
    expect(Buffer.from(await (await fetch(tab.url())).arrayBuffer())).toEqual(manual);
  });

  it('stay in their project when the browser signs in to another during the upload', async () => {
    const other = await site.keyFor({ project: 'other', roles: ['admin'] });
    const names = ['a.md', 'b.md', 'c.md', 'd.md'];
    const { page, release } = await startUpload(site.api, 'ours', names);

    await page.goto(site.url + accepted(await other.post('/v1/sign-in-links')).url);
    await page.getByText(`${other.subject} · other`).waitFor();
    release();

    await eventually(async () =>
      expect(accepted(await site.api.get('/v1/corpora/ours')).documents).toBe(4),
    );
    expect(accepted(await other.get('/v1/corpora')).items).toEqual([]);
  });

  it('are not said to be absent when they are only restricted', async () => {
    await site.api.putDocument('plan.md', PORT, { scope: 'restricted', acl: 'board' });
    const page = await signedIn(await site.keyFor());

    await page.goto(`${site.url}/console#/documents/restricted`);

    await expectText(page.locator('.empty'), 'This scope has no documents that you may read.');
  });

  it('are dropped into a new scope as one version, without the file that cannot be read', async () => {
    const page = await signedIn(site.api);
    await goTo(page, 'Documents');
    await page.getByLabel('New scope').fill('手册');
    await press(page, 'Add');
    await page.getByText('Drop files or folders into 手册').waitFor();
    const folder = site.folder({
      'guide/limits/uploads #1.md': '# Uploads\n\nEach tenant may upload 200 files a day.\n',
      'guide/.hidden.md': 'Not for readers.',
      'notes.txt': 'Nightly backups go to the cold bucket.',
      'broken.pdf': 'This is no PDF.',
    });

    await drop(page, ...['guide', 'notes.txt', 'broken.pdf'].map((name) => join(folder, name)));

    await expectText(page.locator('.notice'), '2 added', containing('broken.pdf'));
    await expectText(page.locator('.document .small'), 'guide/limits/uploads #1.md', 'notes.txt');
    expect(accepted(await site.api.get('/v1/corpora/手册/versions')).items).toHaveLength(1);
    await ask(page, 'How many files may a tenant upload a day?', '手册');
    await expectText(answerOn(page), 'Each tenant may upload 200 files a day.');
  });

  it('make an answer stale when they are replaced, and it can be asked again', async () => {
    const lease = (seconds: number) => `A worker lease lasts ${seconds} seconds.`;
    const user = await site.keyFor({ roles: ['asker', 'curator'] });
    await user.putDocument('leases.md', lease(15), { scope: 'leases' });
    await user.ask('How long does a worker lease last?', { scope: 'leases' });
    const page = await signedIn(user);

    await page.goto(`${site.url}/console#/documents/leases`);
    await page
      .getByLabel('choose files')
      .setInputFiles(join(site.folder({ 'leases.md': lease(45) }), 'leases.md'));
    await page.getByText('1 replaced').waitFor();
    await goTo(page, 'History');

    await expectText(page.locator('.badge'), 'Answered', 'Confident answer', 'Stale');
    await page.getByRole('link', { name: 'How long' }).click();
    await expectText(page.locator('del, ins'), lease(15), lease(45));
    await press(page, 'Ask again');
    await expectText(answerOn(page), lease(45));
    await goTo(page, 'Earlier answer');
    await expectText(answerOn(page), lease(15));
    await goTo(page, 'See the newer answer');
    await expectText(answerOn(page), lease(45));
  });

  it('take their answers with them when they are erased', async () => {
    const user = await site.keyFor();
    await site.api.putDocument('port.md', PORT, { scope: 'erased' });
    await user.ask(WHICH_PORT, { scope: 'erased' });
    accepted(await site.api.post('/v1/corpora/erased/documents/port.md/erasure'));
    const page = await signedIn(user);

    await goTo(page, 'History');
    await expectText(page.locator('.badge'), 'Answered', 'Withdrawn');
    await page.getByRole('link', { name: WHICH_PORT }).click();

    await expectText(page.locator('.notice'), containing('This answer is withdrawn'));
  });
});

describe('an ingested folder', () => {
  const FILES = {
    'index.md': '# Welcome\n\nStart here.\n',
    'en/proxy.md': `# The Proxy\n\n${PORT}\n`,
    'en/100%.md': '# Full disks\n\nDelete old logs.\n',
  };
  const MOVED = '# The Proxy\n\nThe proxy listens on port 9443.\n';

  async function ingested(scope: string) {
    const options = ['--base-url', 'https://docs.example.com/{stem}/', '--label', 'product=Tern'];
    const { code } = await site.cli(['ingest', site.folder(FILES), '--scope', scope, ...options]);
    expect(code).toBe(0);
    return scopePage(scope);
  }

  it('is searched, and a document opened and replaced by a file of another name', async () => {
    const page = await ingested('opened');

    await page.getByRole('searchbox').fill('%');
    await expectText(pathsOn(page), 'en/100%.md');
    await page.getByRole('searchbox').fill('EN/ the');
    await expectText(pathsOn(page), 'en/proxy.md');
    await page.getByRole('link', { name: 'The Proxy' }).click();
    await expectText(page.locator('.stored-text'), FILES['en/proxy.md']);
    await expectAccessible(page);

    await page.locator('[type=file]').setInputFiles(fileOf('proxy.txt', MOVED));
    await expectText(page.getByRole('alert'), containing('must be a .md file'));
    await page.locator('[type=file]').setInputFiles(fileOf('proxy (1).md', MOVED));
    await page.getByText('1 replaced').waitFor();
    await page.getByRole('link', { name: 'The Proxy' }).click();
    await expectText(page.locator('.stored-text'), MOVED);
  });

  it('takes an edited file, and itself, with no duplicate, and keeps its links', async () => {
    const page = await ingested('edited');

    await drop(page, fileOf('proxy.md', MOVED));
    await expectText(page.locator('option'), 'Replace en/proxy.md', 'Add as a new document');
    await expectAccessible(page);
    await press(page, 'Upload');
    await page.getByText('1 replaced').waitFor();
    await drop(page, site.folder({ ...FILES, 'en/proxy.md': MOVED, 'new.md': 'A new page.' }));
    await expectText(
      page.locator('option').first(),
      'Replace 3 documents in the top folder, and add 1',
    );
    await press(page, 'Upload');

    await expectText(pathsOn(page), 'en/100%.md', 'en/proxy.md', 'index.md', 'new.md');
    expect((await documentsOf('edited'))[1]).toMatchObject({
      url: 'https://docs.example.com/en/proxy/',
      labels: { product: 'Tern' },
    });
  });
});

it('says that a retirement waits at the gate, and then how that went', async () => {
  const scope = 'gated';
  await site.api.putDocument('proxy.md', PORT, { scope });
  await site.api.putDocument('spare.md', 'Nothing of note is written here.', { scope });
  const cases = [
    { id: 'port', question: WHICH_PORT, answerable: true, answers: ['8443'], doc: 'proxy.md' },
  ];
  accepted(await site.api.post('/v1/suites', { scope, name: 'faq', cases }));
  accepted(
    await site.api.put(`/v1/corpora/${scope}/required-suite`, { suite: 'faq', holdsCorpus: true }),
  );
  const page = await scopePage(scope);
  const gate = await site.process.arm('evaluation.advance', { action: 'pause' });

  await press(page, 'Retire spare.md');
  await expectText(page.locator('.notice[role=status]'), containing('is being checked'));
  await expectText(page.getByRole('alert'));
  await gate.release();
  await expectText(pathsOn(page), 'proxy.md');

  await press(page, 'Retire proxy.md');
  await expectText(page.getByRole('alert'), containing('has not taken effect'));
  await expectText(pathsOn(page), 'proxy.md');
});

it('leads the admin of an empty project to a first answer, and on to the script tag', async () => {
  const page = await signedIn(await site.keyFor({ project: 'new', roles: ['admin'] }));
  const addSource = page.getByRole('link', { name: 'Add a source' });
  expect(await addSource.getAttribute('href')).toBe('#/sources');
  await expectAccessible(page);

  await goTo(page, 'Or upload files');
  await drop(page, site.folder({ 'guide/proxy.md': PORT }));
  await expectText(pathsOn(page), 'guide/proxy.md');
  await goTo(page, 'Try a question');
  await page.getByRole('textbox').fill(WHICH_PORT);
  await press(page, 'Ask');
  await expectText(answerOn(page), PORT);
  await goTo(page, 'Get the script tag');

  await expectText(page.locator('h1'), 'Widgets');
});
