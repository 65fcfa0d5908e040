import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../checkout.js';
import { withoutAsync } from './python-blocking.js';
import { pythonModels } from './python-models.js';
import { pythonOperations } from './python-operations.js';

const PACKAGE = 'clients/python/src/footnote';
/** Holds what cannot be rewritten word for word, so each client has its own. */
const WRITTEN_TWICE = 'runtime.py';

/** The generated files of the Python client, by their paths in the repository. */
export function pythonFiles(document) {
  const folder = join(ROOT, PACKAGE, '_async');
  const blocking = readdirSync(folder)
    .filter((name) => name.endsWith('.py') && name !== WRITTEN_TWICE)
    .map((name) => [
      `${PACKAGE}/_sync/${name}`,
      withoutAsync(readFileSync(join(folder, name), 'utf8')),
    ]);
  return {
    [`${PACKAGE}/models.py`]: pythonModels(document),
    [`${PACKAGE}/operations.py`]: pythonOperations(document),
    ...Object.fromEntries(blocking),
  };
}
