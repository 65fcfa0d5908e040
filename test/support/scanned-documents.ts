import type { Browser } from 'playwright-core';

const STYLE = 'margin: 30px; font: 16px/1.5 "DejaVu Sans", "WenQuanYi Micro Hei"';

/** A PNG of the HTML, at about 200 dpi. */
export async function pictureOf(browser: Browser, html: string, degrees = 0): Promise<Buffer> {
  const viewport = { width: 700, height: 700 };
  const page = await browser.newPage({ viewport, deviceScaleFactor: 2 });
  await page.setContent(`<html style='height: 100%; rotate: ${degrees}deg; overflow: hidden'>
    <body style='${STYLE}'>${html}`);
  return page.screenshot().finally(() => page.close());
}

/** A PDF with a page for each piece of HTML, and a scanned page for each picture. */
export async function scanOf(browser: Browser, pages: (string | Buffer)[]): Promise<Buffer> {
  const page = await browser.newPage();
  const sheets = pages.map((content) =>
    typeof content === 'string'
      ? content
      : `<img width="700" src="data:image/png;base64,${content.toString('base64')}">`,
  );
  const body = sheets.map((sheet) => `<div style="break-before: page">${sheet}</div>`).join('');
  await page.setContent(`<body style='${STYLE}'>${body}`);
  return page.pdf().finally(() => page.close());
}
