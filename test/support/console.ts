import axe from 'axe-core';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { type Api, DEFAULT_SCOPE } from './api.js';
import { launchBrowser, openConsole, visit, type Visit } from './browser.js';
import { eventually } from './eventually.js';

export const WIDE = { width: 1280, height: 800 };
export const NARROW = { width: 360, height: 740 };

/**
 * One browser for a test file. A test fails if one of its pages threw an error or broke the CSP.
 */
export function useBrowser() {
  let browser: Browser;
  const visits: Visit[] = [];
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterEach(async () => {
    const ended = visits.splice(0);
    await Promise.all(ended.map(({ page }) => page.close()));
    const faults = ended.flatMap(({ faults }) => faults);
    if (faults.length > 0) throw new Error(`The browser complained:\n${faults.join('\n')}`);
  });
  afterAll(() => browser?.close());

  async function watched(opening: Promise<Visit>): Promise<Page> {
    visits.push(await opening);
    return (await opening).page;
  }
  return {
    browser: () => browser,
    open: (url: string, options?: BrowserContextOptions) => watched(visit(browser, url, options)),
    signedIn: (api: Api, options?: BrowserContextOptions) =>
      watched(openConsole(browser, api, options)),
  };
}

export const goTo = (page: Page, name: string) =>
  page.getByRole('link', { name, exact: true }).click();
export const press = (page: Page | Locator, name: string) =>
  page.getByRole('button', { name, exact: true }).click();
export const containing = (text: string) => expect.stringContaining(text);

/** Waits until the elements that `locator` finds hold exactly these texts. */
export const expectText = (locator: Locator, ...texts: unknown[]) =>
  eventually(async () => expect(await locator.allTextContents()).toEqual(texts));

/** What axe finds serious or critical on the page as it is now. */
export async function seriousFindings(page: Page): Promise<string[]> {
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(
    'axe.run({ resultTypes: ["violations"], preload: false })',
  );
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}

/** Runs axe on the page narrow and dark, then wide and light. The page must not scroll sideways. */
export async function expectAccessible(page: Page): Promise<void> {
  for (const [size, colorScheme] of [
    [NARROW, 'dark'],
    [WIDE, 'light'],
  ] as const) {
    await page.setViewportSize(size);
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    expect(await seriousFindings(page)).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(size.width);
  }
}

export const answerOn = (page: Page) => page.getByRole('region', { name: 'Answer', exact: true });

export async function ask(page: Page, question: string, scope = DEFAULT_SCOPE) {
  await goTo(page, 'Ask');
  const scopes = page.getByRole('group', { name: 'Search in' });
  await scopes.getByLabel(scope).check();
  for (const other of await scopes.locator('label').filter({ hasNotText: scope }).all())
    await other.uncheck();
  await page.getByRole('textbox').fill(question);
  await page.getByRole('textbox').press('Enter');
}
