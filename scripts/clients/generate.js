// npm run generate:clients: rewrites what the clients take from openapi.json. It needs no Python.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../checkout.js';
import { pythonFiles } from './python-files.js';
import { typescriptTypes } from './typescript-types.js';

const document = JSON.parse(readFileSync(join(ROOT, 'openapi.json'), 'utf8'));
const files = {
  'src/client/openapi.generated.ts': await typescriptTypes(document),
  ...pythonFiles(document),
};
for (const [path, content] of Object.entries(files)) writeFileSync(join(ROOT, path), content);
