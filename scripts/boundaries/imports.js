import { posix } from 'node:path';
import { layerOf, MODULE_ORDER, moduleOf } from './layers.js';
import { ts } from './typescript.js';

const LOADED_WITHOUT_NEST = [
  'modules/corpus/uploads/limits.ts',
  'modules/retrieval/sparse/build-segment.ts',
  'modules/retrieval/analysis/units.ts',
  'modules/sources/sync/document-ids.ts',
  'modules/sources/ingestions/outcomes.ts',
  'modules/sources/ingestions/sync-plan.ts',
];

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
    return `${to} (${layerOf(to)}) comes after ${from} (${layerOf(from)})`;
  if (target !== `modules/${to}/index.js` && !mayReachInside(file))
    return `import ${to} through its index.js`;
  return undefined;
}

export function importFaults(file, source) {
  const module = moduleOf(file);
  if (module && !MODULE_ORDER.includes(module)) return [`${module} has no place in the layers`];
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
