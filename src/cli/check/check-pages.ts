import pLimit from 'p-limit';
import type { ServiceClient } from '../client/index.js';
import { printNote, ProgressBar } from '../output/index.js';
import { PageChecker, type CheckOptions } from './page-checker.js';
import type { Page } from './pages.js';
import type { CheckResult } from './results.js';
import { pickStatements } from './statements.js';

const CONCURRENCY = 8;
/** Without a terminal there is no progress bar, so a line is logged after this many statements. */
const LOG_EVERY = 100;

/** Checks every statement of the pages. Results are in the order of the pages and their lines. */
export async function checkPages(
  client: ServiceClient,
  pages: Page[],
  options: CheckOptions,
): Promise<CheckResult[]> {
  const work = pages.flatMap((page) => {
    const checker = new PageChecker(client, page, options);
    return pickStatements(page).map((statement) => () => checker.check(statement));
  });
  const bar = new ProgressBar('Checking', work.length);
  const limit = pLimit(CONCURRENCY);
  let done = 0;
  const withProgress = async (check: () => Promise<CheckResult>) => {
    const result = await check();
    bar.advance();
    if (++done % LOG_EVERY === 0 && !process.stderr.isTTY)
      printNote(`Checked ${done} of ${work.length} statements.`);
    return result;
  };
  try {
    return await Promise.all(work.map((check) => limit(withProgress, check)));
  } finally {
    limit.clearQueue();
    bar.stop();
  }
}
