import { join } from 'node:path';
import { build } from 'esbuild';
import { openConsole } from '../support/browser.js';
import {
  answerOn,
  ask,
  containing,
  expectAccessible,
  expectText,
  goTo,
  NARROW,
  press,
  useBrowser,
} from '../support/console.js';
import { accepted, DEFAULT_SCOPE, Deployment, eventually, ROOT } from '../support/index.js';
import { Relay } from '../support/relay.js';

const WHICH_PORT = 'Which port does the proxy listen on?';
const PORT = 'The proxy listens on port 8443.';

let site: Deployment;
const { browser, open, signedIn } = useBrowser();

beforeAll(async () => {
  site = await Deployment.start();
  const filler = 'Nothing of note is written on this line.\n\n'.repeat(40);
  await site.api.putDocument('proxy.md', `# Proxy 🚦\n\n${filler}${PORT}\n\n${filler}`);
  await site.api.putDocument('backup.md', '# 备份\n\n备份文件默认保留七天。\n');
});
afterAll(() => site?.stop());

describe('signing in', () => {
  it('works once by link, and leaves no token in the address', async () => {
    const link = site.url + accepted(await site.api.post('/v1/sign-in-links')).url;

    const first = await open(link);
    await expectText(first.locator('h1'), 'Ask your documents');
    const second = await open(link);

    expect(first.url()).toBe(`${site.url}/console#/`);
    await expectText(second.getByRole('alert'), containing('has been used'));
    await expectAccessible(second);

    await first.goto(link);
    await expectText(first.locator('.notice'), containing('You are still signed in as admin'));
  });

  it('works by key, which is not stored, and ends when the key is revoked', async () => {
    const user = await site.keyFor();
    const page = await open(site.url);

    await page.getByLabel('API key').fill('not-a-key');
    await press(page, 'Sign in');
    await expectText(page.getByRole('alert'), containing('That key is not valid'));
    await page.getByLabel('API key').fill(user.key);
    await press(page, 'Sign in');
    await expectText(
      page.getByRole('navigation', { name: 'Pages' }).getByRole('link'),
      'Ask',
      'History',
      'Documents',
    );
    expect(JSON.stringify(await page.context().storageState())).not.toContain(user.key);

    await page.getByRole('textbox', { name: 'Question' }).waitFor();
    await site.api.delete(`/v1/api-keys/${user.keyId}`);
    await goTo(page, 'History');
    await expectText(page.locator('form button'), 'Sign in');
    await expectText(page.getByRole('status'), containing('its key was revoked'));
  });
});

describe('asking', () => {
  it('shows the stages, then an answer whose footnote opens the span, all by keyboard', async () => {
    const planner = await site.process.arm('run.planner', { action: 'pause' });
    const page = await signedIn(site.api);

    await page.locator('textarea:focus').waitFor();
    await page.keyboard.type(`${WHICH_PORT}\n`);
    await expectText(page.locator('[aria-current=step]'), 'Working out the answer');
    await planner.release();
    await expectText(answerOn(page), PORT);

    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await expectText(page.locator('mark'), PORT);
    await expectText(page.locator('aside:focus header p'), `proxy.md, line 83 · ${DEFAULT_SCOPE}`);
    const [mark, text] = await Promise.all(
      ['mark', 'pre'].map((tag) => page.locator(tag).boundingBox()),
    );
    expect(mark.y).toBeGreaterThan(text.y);
    expect(mark.y).toBeLessThan(text.y + text.height);

    await expectAccessible(page);

    await page.keyboard.press('Escape');
    await expectText(page.locator('aside'));
    expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Source 1');
  });

  it('closes a source by Back, or by Escape from anywhere, and stays on the answer', async () => {
    const page = await signedIn(site.api);
    await ask(page, WHICH_PORT);

    for (const close of [
      () => page.goBack(),
      () => page.getByLabel('Follow-up').press('Escape'),
      () =>
        page.evaluate(
          "for (const _ of [1, 2]) dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape' }))",
        ),
    ]) {
      await press(page, 'Source 1');
      await page.locator('aside:focus mark').waitFor();
      await close();
      await page.locator('.marker:focus[aria-expanded=false]').waitFor();
    }

    await page.goBack();
    await expectText(page.locator('h1'), 'Ask your documents');
  });

  it('copies an answer without its markers, and saves its evidence', async () => {
    const page = await signedIn(site.api, { permissions: ['clipboard-read', 'clipboard-write'] });
    const copied = () => page.evaluate<string>('navigator.clipboard.readText()');
    await ask(page, WHICH_PORT);

    await answerOn(page).selectText();
    await page.keyboard.press('ControlOrMeta+c');
    expect((await copied()).trim()).toBe(PORT);
    await page.evaluate("navigator.clipboard.writeText('')");
    await press(page, 'Copy the answer');
    await eventually(async () => expect(await copied()).toBe(PORT));

    const [saved] = await Promise.all([
      page.waitForEvent('download'),
      press(page, 'Download the evidence'),
    ]);
    const keys = JSON.stringify(accepted(await site.api.get('/.well-known/jwks.json')));
    const keysFile = join(site.folder({ 'jwks.json': keys }), 'jwks.json');
    const verified = await site.cli(['verify', await saved.path(), '--keys', keysFile]);
    expect(verified).toMatchObject({ code: 0, stdout: containing(PORT) });
  });

  it('takes a rating, and then the reason', async () => {
    const user = await site.keyFor();
    const page = await signedIn(user);
    await ask(page, WHICH_PORT);

    await press(page, 'No');
    await page.getByLabel('What was wrong').fill('Ours uses 443.');
    await press(page, 'Send');

    await page.getByText('Thank you').waitFor();
    expect(accepted(await user.get('/v1/research-tasks')).items).toMatchObject([
      { feedback: { rating: 'unhelpful', comment: 'Ours uses 443.' } },
    ]);
  });

  it('keeps a draft and the choice of scopes for their user alone, and ticks a new scope', async () => {
    const admin = await site.keyFor({ project: 'drafts', roles: ['admin'] });
    const other = await site.keyFor({ project: 'drafts' });
    for (const scope of ['a', 'b']) await admin.putDocument('port.md', PORT, { scope });
    const page = await signedIn(admin);
    const ticked = page.locator('.chip:has(:checked)');
    await page.getByRole('textbox').fill('Half a quest');
    await page.getByLabel('a', { exact: true }).uncheck();

    await admin.putDocument('port.md', PORT, { scope: 'c' });
    await goTo(page, 'History');
    await page.reload();
    await goTo(page, 'Ask');
    await expectText(ticked, 'b', 'c');
    expect(await page.getByRole('textbox').inputValue()).toBe('Half a quest');

    await page.goto(site.url + accepted(await other.post('/v1/sign-in-links')).url);
    await expectText(ticked, 'a', 'b', 'c');
    expect(await page.getByRole('textbox').inputValue()).toBe('');
  });

  it('answers in Chinese on a phone whose browser speaks it, until English is chosen', async () => {
    const page = await signedIn(site.api, { viewport: NARROW, isMobile: true, locale: 'zh-CN' });

    await page.getByRole('textbox', { name: '问题' }).fill('备份文件默认保留几天？');
    await press(page, '提问');
    await press(page, '来源 1');

    await expectText(page.locator('[lang=zh-Hans] [lang=zh] > mark'), '备份文件默认保留七天。');
    await expectText(page.locator('article time'), expect.stringMatching(/^\d+年\d+月\d+日/));
    await expectAccessible(page);
    await press(page, 'English');
    await expectText(page.locator('[lang=en] .passages h2').first(), 'Sources');
  });

  it('lays out a procedure, keeps markup in it as text, and says how sure it is', async () => {
    const code = 'rotate --key <img src=x>';
    const steps = `1. Stop the signer.\n2. Run this:\n\n   \`\`\`sh\n   ${code}\n   \`\`\``;
    await site.api.putDocument('keys.md', `# Keys\n\nTo rotate a signing key:\n\n${steps}\n`);
    const page = await signedIn(site.api);

    await ask(page, 'How do I rotate a signing key?');

    await expectText(
      answerOn(page).locator('ol > li > p:first-child'),
      'Stop the signer.',
      'Run this:',
    );
    await expectText(answerOn(page).locator('li pre'), code);
    await expectText(page.locator('article .badge'), 'Answered', 'Confident answer');
  });

  it('offers leads when there is no answer', async () => {
    const page = await signedIn(site.api);

    await ask(page, 'Which TLS ciphers does the proxy accept from Kubernetes?');

    await expectText(answerOn(page), 'No answer was found in the documents.');
    await page
      .getByRole('region', { name: 'Closest passages' })
      .getByRole('button')
      .first()
      .click();
    await expectText(page.locator('aside h2'), 'Proxy 🚦');
  });

  it('checks a statement, whose verdict a search of the history shows', async () => {
    const user = await site.keyFor();
    await user.ask(WHICH_PORT);
    const page = await signedIn(user);

    await page.getByLabel('Check a statement').check();
    await ask(page, 'The proxy listens on port 9000.');

    await expectText(page.locator('.notice'), 'The documents contradict this statement.');
    await goTo(page, 'History');
    await page.getByRole('searchbox').fill('9000 PROXY');
    await expectText(page.locator('.entry .badge'), 'Contradicted');
  });

  it('follows up an answer, and leads back to it', async () => {
    const page = await signedIn(site.api);
    await ask(page, WHICH_PORT);
    await page.getByLabel('Follow-up').fill('Does it listen on 8443?');
    await press(page, 'Follow up');
    await expectText(page.locator('h1'), 'Does it listen on 8443?');

    await goTo(page, 'Earlier question');
    await expectText(page.locator('h1'), WHICH_PORT);
  });

  it('says what is wrong with a question, and cancels a running one', async () => {
    const planner = await site.process.arm('run.planner', { action: 'pause' });
    const page = await signedIn(site.api);

    await ask(page, '?');
    await expectText(page.getByRole('alert'), 'A question needs 2 to 2000 characters.');
    await ask(page, WHICH_PORT);
    await planner.reached;
    await press(page, 'Cancel');
    await page.getByText(/^Cancell(ing|ed)$/).waitFor();
    await planner.release();

    await expectText(page.locator('article .badge'), 'Cancelled');
  });

  it('makes one task and finishes it, through a lost reply and a dropped stream', async () => {
    const relay = await Relay.to(site.url);
    const user = await site.keyFor();
    const planner = await site.process.arm('run.planner', { action: 'pause' });
    try {
      const page = await signedIn(user.at(relay.url));
      relay.loseReplyTo(({ body }) => body.includes('createResearchTask'));
      await ask(page, WHICH_PORT);
      await expectText(page.locator('[aria-current=step]'), 'Working out the answer');
      await eventually(() => relay.requests.some(({ path }) => path === '/graphql/stream'));
      const { items } = accepted(await user.get('/v1/research-tasks'));

      relay.cut();
      await page.getByText('The connection dropped').waitFor();
      relay.restore();
      await expectText(page.locator('.notice'));
      await planner.release();

      await expectText(answerOn(page), PORT);
      expect(items).toHaveLength(1);
      const resumed = relay.requests.findLast(({ path }) => path === '/graphql/stream');
      expect(JSON.parse(resumed.body).variables.afterVersion).toBe(items[0].version);
    } finally {
      relay.stop();
    }
  });
});

it('turns to the top of the next page of history, and finds it again after Back and a reload', async () => {
  const user = await site.keyFor();
  for (const question of [`At first: ${WHICH_PORT}`, ...Array<string>(39).fill(WHICH_PORT)])
    await user.submit(question);
  const page = await signedIn(user);
  const questions = page.locator('.entry strong');

  await goTo(page, 'History');
  await press(page, 'Next');
  await questions.getByText('At first').waitFor();
  expect(await page.evaluate('scrollY')).toBe(0);
  await questions.last().click();
  await answerOn(page).waitFor();
  await page.goBack();
  await expectText(questions.last(), `At first: ${WHICH_PORT}`);

  await page.getByLabel('Show').selectOption('Failed');
  await page.reload();
  expect(await page.getByLabel('Show').inputValue()).toBe('failed');
});

describe('hostile text', () => {
  const MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script>';

  it('stays text in a question, an answer, a source and a file name', async () => {
    const sentence = `The banner snippet is ${MARKUP} in every theme.`;
    const documentId = '<img src=x onerror=alert(1)>.txt';
    await site.api.putDocument(documentId, sentence, { scope: 'hostile' });
    const question = `What is the banner snippet ${MARKUP}?`;
    const page = await signedIn(site.api);
    const expectNoMarkup = async () =>
      expect(await page.locator('body :is(img, script)').count()).toBe(0);

    await ask(page, question, 'hostile');
    await press(page, 'Source 1');
    await expectText(page.locator('h1, .answer, mark'), question, sentence, sentence);
    await expectNoMarkup();
    await goTo(page, 'History');
    await page.locator('.entry').getByText(sentence).waitFor();
    await expectNoMarkup();
    await page.goto(`${site.url}/console#/documents/hostile`);
    await expectText(page.locator('.document .small'), documentId);
    await page.locator('.document a').click();
    await expectText(page.locator('.stored-text'), sentence);
    await expectNoMarkup();
  });

  it('could not become markup or reach another origin even through a bug', async () => {
    const { page, faults } = await openConsole(browser(), site.api);
    const other = await Relay.to(site.url);
    try {
      await expect(
        page.evaluate(`document.body.innerHTML = ${JSON.stringify(MARKUP)}`),
      ).rejects.toThrow('TrustedHTML');
      await expect(page.evaluate(`fetch('${other.url}/health/live')`)).rejects.toThrow(
        'Failed to fetch',
      );

      expect(other.requests).toEqual([]);
      await eventually(() => expect(faults.join()).toContain("connect-src 'self'"));
    } finally {
      other.stop();
      await page.close();
    }
  });
});

it('runs footnote/client in a browser', async () => {
  const { outputFiles } = await build({
    stdin: { contents: "export * from 'footnote/client'", resolveDir: ROOT },
    bundle: true,
    globalName: 'bundle',
    write: false,
  });
  const page = await open(`${site.url}/health/live`);
  const options = JSON.stringify({ url: site.url, key: site.adminKey });
  const question = JSON.stringify({ question: WHICH_PORT, corpusScope: [DEFAULT_SCOPE] });

  await page.addScriptTag({ content: outputFiles[0].text });
  const outcome = await page.evaluate(`(async () => {
    let last;
    const { report } = await new bundle.Footnote(${options}).ask(${question}, { onEvent: (event) => (last = event.type) });
    return [last, report.answer];
  })()`);

  expect(outcome).toEqual(['task.completed', PORT]);
});
