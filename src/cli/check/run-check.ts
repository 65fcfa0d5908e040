import { writeFile } from 'node:fs/promises';
import { OperatorError } from '../../common/operator-error.js';
import { ServiceClient } from '../client/index.js';
import { print, printJson, type JsonOption } from '../output/index.js';
import { formatJunit } from './format-junit.js';
import { formatSarif } from './format-sarif.js';
import { formatText } from './format-text.js';
import { checkPages } from './check-pages.js';
import type { CheckOptions } from './page-checker.js';
import { readPages, STANDARD_INPUT } from './pages.js';
import { exitCodeOf, summarise } from './results.js';

export interface CheckCommandOptions extends CheckOptions, JsonOption {
  format: 'text' | 'json' | 'junit' | 'sarif';
  junit?: string;
  sarif?: string;
  encoding?: string;
}

/** Resolves to the exit code. */
export async function runCheck(paths: string[], options: CheckCommandOptions): Promise<number> {
  if (paths.length === 0 && process.stdin.isTTY) {
    throw new OperatorError('Name a file or a folder to check, or pipe text in.');
  }
  const pages = await readPages(paths.length > 0 ? paths : [STANDARD_INPUT], options.encoding);
  const results = await checkPages(new ServiceClient(), pages, options);

  if (options.junit) await writeFile(options.junit, `${formatJunit(results)}\n`);
  if (options.sarif)
    await writeFile(options.sarif, `${JSON.stringify(formatSarif(results), null, 2)}\n`);
  const format = options.json ? 'json' : options.format;
  if (format === 'json') printJson({ summary: summarise(results), results });
  else if (format === 'sarif') printJson(formatSarif(results));
  else print(format === 'junit' ? formatJunit(results) : formatText(results));
  return exitCodeOf(results);
}
