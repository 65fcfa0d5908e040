import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { type Outcome, ROOT, run, type RunOptions } from './programs.js';

export const PYTHON_CLIENT = join(ROOT, 'clients/python');

const CACHE = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
const INTERPRETER = join(CACHE, 'footnote/python/bin/python');

/** Runs Python with the pinned libraries, and with the client as it is in the checkout. */
export function python(args: string[], options: RunOptions = {}): Promise<Outcome> {
  if (!existsSync(INTERPRETER)) throw new Error('This test needs Python. Run .ci/install-python.');
  const env = { PYTHONPATH: join(PYTHON_CLIENT, 'src'), PYTHONUTF8: '1', ...options.env };
  return run(INTERPRETER, args, { cwd: PYTHON_CLIENT, ...options, env });
}
