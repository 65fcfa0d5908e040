// Bundles the web console, GraphiQL's page and the ask box into dist/console.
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
const FOR_BROWSERS = {
  absWorkingDir: join(ROOT, 'console'),
  bundle: true,
  minify: true,
  target: ['chrome120', 'firefox121', 'safari17.2'],
  logLevel: 'warning',
};
await build({
  ...FOR_BROWSERS,
  entryPoints: { console: 'src/main.tsx', explorer: 'src/explorer.ts' },
  outdir: join(BUILT, 'assets'),
  sourcemap: true,
  format: 'esm',
});

const { outputFiles } = await build({
  ...FOR_BROWSERS,
  entryPoints: ['src/ask-box/ask-box.css'],
  write: false,
});
// A rem is the host page's to define, and themes make it anything from 10 to 24 pixels.
const styles = outputFiles[0].text.replace(/(\d*\.?\d+)rem\b/g, (_, size) => `${size * 16}px`);
await build({
  ...FOR_BROWSERS,
  entryPoints: ['src/ask-box/main.ts'],
  outfile: join(BUILT, 'widget.js'),
  format: 'iife',
  define: { STYLES: JSON.stringify(styles) },
});
