// Checks who may import whom. Usage: node scripts/check-boundaries.js [SOURCE_FOLDER]
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

/** A module may import only those before it. */
const MODULE_ORDER = [
  'audit',
  'auth',
  'outbox',
  'policy',
  'models',
  'parsing',
  'corpus',
  'sources',
  'retrieval',
  'grounding',
  'planners',
  'vault',
  'artifacts',
  'tasks',
  'tools',
  'handoff',
  'evidence-bundles',
  'freshness',
  'webhooks',
  'slo',
  'runner',
  'reconciliation',
  'vault-recovery',
  'release-gate',
  'insights',
  'widgets',
  'mcp',
];

const LOADED_WITHOUT_NEST = [
  'modules/corpus/uploads/limits.ts',
  'modules/retrieval/sparse/build-segment.ts',
  'modules/retrieval/analysis/units.ts',
  'modules/sources/sync/document-ids.ts',
  'modules/sources/sync/outcomes.ts',
  'modules/sources/sync/sync-plan.ts',
];

const moduleOf = (path) => /^modules\/([^/]+)\//.exec(path)?.[1];

/** An index loads Nest. Commands, worker threads and unit tests may go round it to stay light. */
const mayReachInside = (file) =>
  /^cli\/|[.-]worker\.ts$|\.spec\.ts$/.test(file) || LOADED_WITHOUT_NEST.includes(file);

function importFault(file, target) {
  const [from, to] = [moduleOf(file), moduleOf(target)];
  if (file.startsWith('common/') && /^(modules|app|cli)\//.test(target))
    return 'common imports nothing outside itself';
  if (from && /^(app|cli)\//.test(target)) return 'a module imports neither the app nor the CLI';
  if (!to || to === from) return undefined;
  if (from && MODULE_ORDER.indexOf(to) > MODULE_ORDER.indexOf(from))
    return `${to} comes after ${from} in the module order`;
  if (target !== `modules/${to}/index.js` && !mayReachInside(file))
    return `import ${to} through its index.js`;
  return undefined;
}

function faultsIn(file, source) {
  const module = moduleOf(file);
  if (module && !MODULE_ORDER.includes(module))
    return [`${module} has no place in the module order`];
  const faults = ts
    .preProcessFile(source)
    .importedFiles.map(({ fileName }) => fileName)
    .filter((specifier) => specifier.startsWith('.'))
    .flatMap((specifier) => {
      const fault = importFault(file, posix.join(posix.dirname(file), specifier));
      return fault ? [`${fault} (${specifier})`] : [];
    });
  return /\bforwardRef\s*\(/.test(source) ? [...faults, 'forwardRef hides a cycle'] : faults;
}

const root = process.argv[2] ?? fileURLToPath(new URL('../src', import.meta.url));
const files = readdirSync(root, { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .sort();
const faults = files.flatMap((file) =>
  faultsIn(file, readFileSync(join(root, file), 'utf8')).map((fault) => `${file}: ${fault}`),
);

console.log(faults.join('\n') || `The imports of ${files.length} files keep to their boundaries.`);
process.exitCode = faults.length > 0 ? 1 : 0;
