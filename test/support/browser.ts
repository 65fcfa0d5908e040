import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { accepted, type Api } from './api.js';
import { program } from './programs.js';

export interface Visit {
  page: Page;
  /** Uncaught errors, breaches of the content security policy, and requests to other hosts. */
  faults: string[];
}

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: program('chromium') });
}

/** Opens `url` in a browser profile of its own. */
export async function visit(
  browser: Browser,
  url: string,
  options?: BrowserContextOptions,
): Promise<Visit> {
  const page = await browser.newPage({ locale: 'en-US', ...options });
  const faults: string[] = [];
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => {
    if (/Content Security Policy|Trusted ?Type|TrustedHTML/i.test(message.text()))
      faults.push(message.text());
  });
  page.on('request', (request) => {
    const { protocol, hostname } = new URL(request.url());
    if (!['data:', 'blob:'].includes(protocol) && hostname !== '127.0.0.1')
      faults.push(request.url());
  });
  await page.goto(url);
  return { page, faults };
}

/** The console, signed in by link as the holder of `api`'s key. */
export async function openConsole(
  browser: Browser,
  api: Api,
  options?: BrowserContextOptions,
): Promise<Visit> {
  const { url } = accepted(await api.post('/v1/sign-in-links'));
  const visited = await visit(browser, api.url + url, options);
  await visited.page
    .getByRole('navigation', { name: /^(Pages|页面)$/ })
    .getByRole('link')
    .first()
    .waitFor();
  return visited;
}
