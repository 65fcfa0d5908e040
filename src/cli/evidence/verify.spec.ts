import { generateKeyPairSync } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { jest } from '@jest/globals';
import { fingerprint, sha256 } from '../../common/hashing.js';
import { sealBag } from '../../modules/evidence-bundles/format/bag.js';
import { unzipBundle, zipBundle } from '../../modules/evidence-bundles/format/bundle-zip.js';
import { verify } from './verify.js';

const original = await unzipBundle('test/fixtures/release-1/evidence.zip');
const signer = generateKeyPairSync('ed25519');
const folder = mkdtempSync(join(tmpdir(), 'footnote-verify-'));
const [bundle, keys] = [join(folder, 'bundle.zip'), join(folder, 'jwks.json')];
writeFileSync(keys, JSON.stringify({ keys: [signer.publicKey.export({ format: 'jwk' })] }));

afterEach(() => jest.restoreAllMocks());
afterAll(() => rmSync(folder, { recursive: true }));

/** Signs the bundle again with an edited report, and returns what the command prints for it. */
async function printedFor(edit, options = {}): Promise<string> {
  const [report, task, events] = ['report', 'task', 'events'].map((name) =>
    JSON.parse(String(original.get(`data/${name}.json`))),
  );
  edit(report, report.claims[0].citations[0]);
  const last = events.at(-1);
  task.reportSha256 = last.data.artifactSha256 = sha256(JSON.stringify(report));
  last.payloadSha256 = fingerprint(last.data);
  const payload = new Map([...original].filter(([path]) => path.startsWith('data/')));
  for (const [name, record] of Object.entries({ report, task, events }))
    payload.set(`data/${name}.json`, Buffer.from(JSON.stringify(record)));
  writeFileSync(bundle, await zipBundle(sealBag(payload, {}, signer.privateKey), new Date()));

  const write = jest.spyOn(process.stdout, 'write').mockReturnValue(true);
  await verify(bundle, { keys, ...options });
  return write.mock.calls.map(([text]) => text).join('');
}

describe('footnote verify', () => {
  const scanQuote = (_, citation) => (citation.ocr = true);
  const scanLead = (report, citation) => report.leads.push({ ...citation, ocr: true });

  it('says that OCR read a quote of the answer', async () => {
    expect(await printedFor(scanQuote)).toContain(
      'Note: OCR read a quote from a scan, so check its figures and names against the original.',
    );
  });

  it('says so in JSON too', async () => {
    expect(JSON.parse(await printedFor(scanQuote, { json: true }))).toMatchObject({
      valid: true,
      ocr: true,
    });
  });

  it.each([false, true])('does not mention OCR that read only a lead (JSON: %s)', async (json) => {
    const printed = await printedFor(scanLead, { json });

    expect(printed).toContain('The ingest gateway listens on port 8443.');
    expect(printed).not.toMatch(/\bocr\b/i);
  });
});
