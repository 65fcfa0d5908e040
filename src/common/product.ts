import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const manifest = createRequire(import.meta.url).resolve('footnote/package.json');

export const PRODUCT_VERSION = (JSON.parse(readFileSync(manifest, 'utf8')) as { version: string })
  .version;
