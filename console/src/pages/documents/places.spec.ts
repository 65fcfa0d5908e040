import { placesFor } from './places.js';

const SCOPE = ['index.md', 'en/index.md', 'en/retries.md', 'en/limits.md', 'zh/retries.md'];

it.each([
  ['a new file', ['new.md'], '', ['']],
  ['a file whose name only ends like another', ['tries.md'], '', ['']],
  ['an edited file', ['limits.md'], '', ['en/', '']],
  ['a file with two namesakes', ['retries.md'], '', ['en/', 'zh/', '']],
  ['a file with a namesake at the top', ['index.md'], '', ['', 'en/']],
  ['the ingested folder', [...SCOPE, 'new.md'], 'docs/', ['', 'en/', 'docs/']],
  ['a folder that is there under its name', ['index.md', 'retries.md'], 'en/', ['en/']],
  ['a new folder with a common name in it', ['index.md', 'a.md'], 'api/', ['api/', '', 'en/']],
])('places %s', (_, paths, ownPrefix, prefixes) => {
  expect(placesFor(paths, ownPrefix, SCOPE).map(({ prefix }) => prefix)).toEqual(prefixes);
});
