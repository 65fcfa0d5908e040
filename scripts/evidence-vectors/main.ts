// npm run vectors: writes the test vectors that every verifier of evidence bundles must judge alike.
// Each verdict is stated by hand beside its case, and never taken from a verifier.
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipBundle } from '../../src/modules/evidence-bundles/format/bundle-zip.js';
import { ROOT } from '../../test/support/index.js';
import { CARELESS_KEYS, signedCases } from './signed-cases.js';
import { issueBundles } from './issue-bundles.js';
import { tamperedCases } from './tampered-cases.js';
import { zipCases } from './zip-cases.js';

const folder = join(ROOT, 'test/fixtures/evidence-vectors');
const at = (name: string) => join(folder, name);
mkdirSync(folder, { recursive: true });

// What a service once issued is kept, so that the vectors go on proving that it still verifies.
if (!existsSync(at('revoked.jwks.json'))) await issueBundles(folder);
copyFileSync(at('../release-1/evidence.zip'), at('release-1.zip'));
copyFileSync(at('../release-1/jwks.json'), at('release-1.jwks.json'));
writeFileSync(at('careless.jwks.json'), JSON.stringify(CARELESS_KEYS));

const verdicts = [
  ['release-1', 'release-1', null],
  ['release-1', 'first', 'KEY_UNKNOWN'],
  ...['emoji', 'steps', 'table', 'chinese', 'no-answer', 'claim-check', 'cancelled'].map((name) => [
    name,
    'first',
    null,
  ]),
  ['emoji', 'rotated', null],
  ['emoji', 'revoked', 'KEY_UNKNOWN'],
  ['after-rotation', 'first', 'KEY_UNKNOWN'],
  ['after-rotation', 'rotated', null],
  ['after-rotation', 'revoked', null],
];
const genuine = await unzipBundle(at('emoji.zip'));
for (const [keys, cases] of [
  ['first', [...zipCases(genuine), ...tamperedCases(genuine)]],
  ['careless', signedCases(genuine)],
]) {
  for (const [name, reason, zip] of cases) {
    writeFileSync(at(`${name}.zip`), zip);
    verdicts.push([name, keys, reason]);
  }
}

const lines = verdicts.map(([name, keys, reason]) =>
  JSON.stringify({ bundle: `${name}.zip`, keys: `${keys}.jwks.json`, reason }),
);
writeFileSync(at('verdicts.json'), `[\n  ${lines.join(',\n  ')}\n]\n`);
