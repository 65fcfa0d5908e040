import { readFileSync } from 'node:fs';
import semver from 'semver';

const read = (name: string) => readFileSync(new URL(`../${name}`, import.meta.url), 'utf8');
const { engines } = JSON.parse(read('package.json'));
const locked: Record<string, { dev?: boolean; engines?: { node?: string } }> = JSON.parse(
  read('package-lock.json'),
).packages;

// When this fails, override the package with a version that fits. Do not drop a Node that has
// been promised.
it('locks only runtime packages that support every Node in engines', () => {
  const declared = Object.entries(locked).flatMap(([path, { dev, engines }]) =>
    !dev && engines?.node ? [{ path, node: engines.node }] : [],
  );

  expect(declared.length).toBeGreaterThan(1);
  expect(declared.filter(({ node }) => !semver.subset(engines.node, node))).toEqual([]);
});

it('still promises Node 20.19, as the first release did', () => {
  expect(semver.satisfies('20.19.0', engines.node)).toBe(true);
});

it('names no registry in the lock file, so that npm uses the one that is configured', () => {
  expect(read('package-lock.json')).not.toContain('"resolved"');
});
