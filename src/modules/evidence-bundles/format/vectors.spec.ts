import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BundleFault } from './bundle-fault.js';
import { unzipBundle } from './bundle-zip.js';
import { keysIn } from './signature.js';
import { verifyBundle } from './verify-bundle.js';

const vector = (name) => join('test/fixtures/evidence-vectors', name);
const json = (name) => JSON.parse(readFileSync(vector(name), 'utf8'));

async function reasonFor(bundle, keys) {
  try {
    verifyBundle(await unzipBundle(vector(bundle)), keysIn(json(keys)));
    return null;
  } catch (error) {
    if (error instanceof BundleFault) return error.code;
    throw error;
  }
}

describe('the test vectors, which the Python verifier reads too', () => {
  it.each(json('verdicts.json'))(
    '$bundle with $keys: $reason',
    async ({ bundle, keys, reason }) => {
      expect(await reasonFor(bundle, keys)).toBe(reason);
    },
  );
});
