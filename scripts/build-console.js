// Bundles the web console and GraphiQL's page into dist/console.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from './checkout.js';

const BUILT = join(ROOT, 'dist/console');

/** Copied as their makers built them: bundling GraphiQL would take longer than the rest together. */
const PREBUILT = {
  'react.js': 'react/umd/react.production.min.js',
  'react-dom.js': 'react-dom/umd/react-dom.production.min.js',
  'graphiql.js': 'graphiql/graphiql.min.js',
  'graphiql.css': 'graphiql/graphiql.min.css',
  'graphiql.LICENSE.txt': 'graphiql/LICENSE',
};

cpSync(join(ROOT, 'console/public'), BUILT, { recursive: true });
for (const [name, source] of Object.entries(PREBUILT)) {
  cpSync(join(ROOT, 'node_modules', source), join(BUILT, 'assets/vendor', name));
}
await build({
  absWorkingDir: join(ROOT, 'console'),
  entryPoints: { console: 'src/main.tsx', explorer: 'src/explorer.ts' },
  outdir: join(BUILT, 'assets'),
  bundle: true,
  minify: true,
  sourcemap: true,
  format: 'esm',
  target: ['chrome120', 'firefox121', 'safari17.2'],
  logLevel: 'warning',
});
