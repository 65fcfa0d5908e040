#!/usr/bin/env node
import { existsSync } from 'node:fs';
import module from 'node:module';

const main = new URL('../dist/src/main.js', import.meta.url);

if (existsSync(main)) {
  // From Node 22 on, later starts reuse the compiled code.
  module.enableCompileCache?.();
  await import(main.href);
} else {
  console.error('Footnote is not built yet. Run: npm ci && npm run build');
  process.exitCode = 1;
}
