// Checks who may import whom, and whose SQL may name which table.
// Usage: node scripts/check-boundaries.js [SOURCE_FOLDER [MIGRATIONS_FOLDER]]
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { importFaults } from './boundaries/imports.js';
import { ownerFaults, tableFaults } from './boundaries/tables.js';

function sourcesIn(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .sort()
    .map((file) => ({ file, source: readFileSync(join(folder, file), 'utf8') }));
}

const inRepository = (folder) => fileURLToPath(new URL(`../${folder}`, import.meta.url));
const files = sourcesIn(process.argv[2] ?? inRepository('src'));
const migrations = sourcesIn(process.argv[3] ?? inRepository('migrations'));

const faults = [
  ...ownerFaults(migrations.map(({ source }) => source)).map(
    (fault) => `scripts/boundaries/table-owners.js: ${fault}`,
  ),
  ...files.flatMap(({ file, source }) =>
    [...importFaults(file, source), ...tableFaults(file, source)].map(
      (fault) => `${file}: ${fault}`,
    ),
  ),
];

console.log(
  faults.join('\n') || `The imports and SQL of ${files.length} files keep to their boundaries.`,
);
process.exitCode = faults.length > 0 ? 1 : 0;
