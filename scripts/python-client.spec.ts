import { readFileSync } from 'node:fs';
import { pythonFiles } from './clients/python-files.js';

const document = () => JSON.parse(readFileSync('openapi.json', 'utf8'));
const outdatedBy = (description) =>
  Object.entries(pythonFiles(description))
    .filter(([path, content]) => readFileSync(path, 'utf8') !== content)
    .map(([path]) => path);

describe('the Python client', () => {
  it('is generated from the current sources (npm run generate:clients)', () => {
    expect(outdatedBy(document())).toEqual([]);
  });

  it('is out of date once a schema gains a field or a route goes', () => {
    const changed = document();
    changed.components.schemas.Report.properties.later = { type: 'string' };
    delete changed.paths['/v1/search'];

    expect(outdatedBy(changed)).toEqual([
      'clients/python/src/footnote/models.py',
      'clients/python/src/footnote/operations.py',
    ]);
  });

  it('has the version of the service', () => {
    const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

    expect(readFileSync('clients/python/pyproject.toml', 'utf8')).toContain(
      `\nversion = "${version}"\n`,
    );
  });
});
