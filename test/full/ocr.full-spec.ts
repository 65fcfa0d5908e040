import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchBrowser } from '../support/browser.js';
import { Deployment } from '../support/index.js';
import { pictureOf, scanOf } from '../support/scanned-documents.js';

const PUMP = 'The circulation pump must be inspected every 450 operating hours.';
const CARE =
  'Before any work, close the valve and wait until the pressure has fallen. The impeller is made of bronze, and may be cleaned with a soft brush and warm water.';
const RELAY = 'The relay listens on port 7401.';
const GATEWAY = '网关的连接超时时间为 45 秒。';

let site: Deployment;
let files: Record<string, Buffer>;

beforeAll(async () => {
  site = await Deployment.start();
  const browser = await launchBrowser();
  const pump = await pictureOf(browser, `<h2>Pump service</h2><p>${PUMP}<p>${CARE}`, 1);
  files = {
    'manual.pdf': await scanOf(browser, [RELAY, pump]),
    'gateway.png': await pictureOf(browser, `<p>${GATEWAY}<p>备份文件保留三十天。`),
    'sideways.png': await pictureOf(browser, `<p>${CARE}<p>The seal kit costs 38 euros.`, 90),
    'logo.png': await pictureOf(browser, '<h1>Acme</h1>'),
    'form.png': await pictureOf(browser, 'The sample relay listens on port 1234.'),
  };
  await browser.close();
});
afterAll(() => site.stop());

async function ingest(folder: string, scope: string, ...options: string[]) {
  const outcome = await site.cli(['ingest', folder, '--scope', scope, '--json', ...options]);
  return { code: outcome.code, stderr: outcome.stderr, ...JSON.parse(outcome.stdout) };
}

it('answers from scans and pictures, marks their quotes, and skips logos and screenshots', async () => {
  const folder = site.folder({ ...files, 'guide.md': 'Sign in first.\n\n![The form](form.png)' });
  expect(await ingest(folder, 'scans')).toMatchObject({
    code: 0,
    added: ['gateway.png', 'guide.md', 'manual.pdf', 'sideways.png'],
    skipped: [
      { documentId: 'form.png', code: 'ILLUSTRATION' },
      { documentId: 'logo.png', code: 'DOCUMENT_HAS_NO_TEXT' },
    ],
    warnings: [],
  });
  const ask = (question) => site.api.ask(question, { scope: 'scans' });
  const cited = async (question) => (await ask(question)).report.claims[0].citations[0];

  const question = 'How often must the circulation pump be inspected?';
  const { task, report } = await ask(question);
  expect(report.claims[0].citations).toMatchObject([
    { quote: PUMP, page: 2, headings: ['Pump service'], ocr: true },
  ]);
  expect(report.limitations).toContainEqual(expect.stringContaining('OCR'));
  const query = `{ researchTask(taskId: "${task.taskId}") { report { claims { citations { ocr } } } } }`;
  expect(JSON.stringify(await site.api.graphql(query))).toContain('"ocr":true');
  const { stdout } = await site.cli(['ask', question, '--scope', 'scans']);
  expect(stdout).toContain('manual.pdf, page 2, read by OCR');

  expect(await cited('网关的连接超时时间是多少？')).toMatchObject({ quote: GATEWAY, ocr: true });
  expect((await cited('How much does the seal kit cost?')).quote).toContain('38 euros');
  const exact = await cited('Which port does the relay listen on?');
  expect([exact.quote, exact.ocr]).toEqual([RELAY, undefined]);

  expect(await ingest(folder, 'scans', '--illustrations')).toMatchObject({ added: ['form.png'] });
  expect(await ingest(folder, 'scans')).toMatchObject({ code: 0, retired: [] });
});

it('says what to install, and once it is there reads the scanned page but no picture unasked', async () => {
  await site.process.stop();
  await site.spawn({ env: { TESSDATA_PREFIX: site.folder() } });
  const folder = site.folder({ 'manual.pdf': files['manual.pdf'], 'a.png': files['gateway.png'] });
  const without = await ingest(folder, 'later');
  expect(without).toMatchObject({ code: 0, added: ['manual.pdf'] });
  expect(without.stderr).toMatch(/a\.png needs OCR\. .*apt-get install tesseract-ocr/);
  expect(without.stderr).toMatch(/manual\.pdf was not read on page 2/);

  await site.process.stop();
  await site.spawn();
  expect(await ingest(folder, 'later')).toMatchObject({
    changed: ['manual.pdf'],
    skipped: [{ documentId: 'a.png', code: 'NEW_FORMAT' }],
    warnings: [],
  });
  writeFileSync(join(folder, 'cut.png'), files['gateway.png'].subarray(0, 200));
  expect(await ingest(folder, 'later', '--new-formats')).toMatchObject({
    code: 0,
    added: ['a.png'],
    skipped: [{ documentId: 'cut.png', code: 'DOCUMENT_DAMAGED' }],
  });
});
