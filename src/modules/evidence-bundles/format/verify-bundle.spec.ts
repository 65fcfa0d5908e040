import { generateKeyPairSync } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { calculateJwkThumbprint } from 'jose';
import { fingerprint, sha256 } from '../../../common/hashing.js';
import { TRANSITIONS } from '../../tasks/task-state-machine.js';
import { sealBag } from './bag.js';
import { BundleFault } from './bundle-fault.js';
import { unzipBundle } from './bundle-zip.js';
import { EVENT_RULES } from './check-events.js';
import { keyIdOf, keysIn } from './signature.js';
import { verifyBundle } from './verify-bundle.js';

/** Made by the first release and signed with a key since retired. Never make it again. */
const fixture = (name) =>
  fileURLToPath(new URL(`../../../../test/fixtures/release-1/${name}`, import.meta.url));
const published = keysIn(JSON.parse(readFileSync(fixture('jwks.json'), 'utf8')));
const original = await unzipBundle(fixture('evidence.zip'));
const payload = new Map([...original].filter(([path]) => path.startsWith('data/')));
const DOCUMENT = [...payload.keys()].find((path) => path.startsWith('data/documents/'));
const stranger = generateKeyPairSync('ed25519');

describe('a bundle from the first release', () => {
  it('still verifies', () => {
    expect(verifyBundle(original, published)).toMatchObject({
      keyId: keyIdOf(published[1]),
      status: 'completed',
      question: 'Which port does the ingest gateway listen on?',
      answer: 'The ingest gateway listens on port 8443.',
      checked: { files: 15, citations: 1 },
    });
  });
});

describe('a changed bundle', () => {
  const verifying = (changes) => () => verifyBundle(new Map([...original, ...changes]), published);

  it('fails, whichever byte is changed', () => {
    const change = [
      fc.constantFrom(...original.keys()),
      fc.nat(),
      fc.integer({ min: 1, max: 255 }),
    ];
    fc.assert(
      fc.property(...change, (path, at, mask) => {
        const bytes = Buffer.from(original.get(path));
        bytes[at % bytes.length] ^= mask;
        expect(verifying([[path, bytes]])).toThrow(BundleFault);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it.each([...original.keys()])('fails without %s, or with a line end added to it', (path) => {
    const rest = new Map([...original].filter(([other]) => other !== path));
    expect(() => verifyBundle(rest, published)).toThrow(path);
    const longer = Buffer.concat([original.get(path), Buffer.from('\n')]);
    expect(verifying([[path, longer]])).toThrow(BundleFault);
  });

  it.each([...payload.keys()])('fails with %s changed, whatever is recomputed', (path) => {
    const changed = new Map([...payload, [path, Buffer.from('{}')]]);
    const resealed = sealBag(changed, {}, stranger.privateKey);
    const taking = (...tags) => verifying([...changed, ...tags.map((t) => [t, resealed.get(t)])]);
    const manifests = ['manifest-sha256.txt', 'bag-info.txt', 'tagmanifest-sha256.txt'];
    expect(taking()).toThrow(`${path} does not match its hash`);
    expect(taking(manifests[0])).toThrow('manifest-sha256.txt does not match its hash');
    expect(taking(...manifests)).toThrow('The signature does not match');
    expect(taking(...manifests, 'signature.txt')).toThrow('not among the keys given');
  });

  it.each(['data/extra.txt', 'README.txt', 'fetch.txt'])('fails with %s added', (path) => {
    expect(verifying([[path, Buffer.from('x')]])).toThrow(`${path} is in no manifest`);
  });
});

describe('a bundle that a trusted key signed', () => {
  /** Hashes are recomputed after the edit, so that the edit is the only fault. */
  function verifyEdited(edit) {
    const names = ['task', 'request', 'events', 'runs', 'releases', 'report'];
    const bag = Object.fromEntries(
      names.map((name) => [name, JSON.parse(String(payload.get(`data/${name}.json`)))]),
    );
    bag.text = String(payload.get(DOCUMENT));
    edit(bag, bag.report.claims[0].citations[0]);
    bag.task.reportSha256 = bag.events.at(-1).data.artifactSha256 = sha256(
      JSON.stringify(bag.report),
    );
    for (const event of bag.events) event.payloadSha256 = fingerprint(event.data);
    const edited = names.map((name) => [`data/${name}.json`, JSON.stringify(bag[name])]);
    const files = [...payload, ...edited, [DOCUMENT, bag.text]];
    const bytes = new Map(files.map(([path, content]) => [path, Buffer.from(content)]));
    return verifyBundle(sealBag(bytes, {}, stranger.privateKey), [stranger.publicKey]);
  }

  it('may have fields that this release does not know', () => {
    expect(verifyEdited(({ task }) => (task.later = true)).status).toBe('completed');
  });

  it('may have an event that this release does not know, if it changes no status', () => {
    const withNote = ({ task, events }) => {
      events.splice(1, 0, { type: 'task.noted', data: { ...events[0].data } });
      events.forEach(({ data }, version) => (data.version = version));
      task.version += 1;
    };
    expect(verifyEdited(withNote).status).toBe('completed');
  });

  it.each([
    ['task.noted, cannot lead from queued', ({ events }) => (events[1].type = 'task.noted')],
    ['Verify it with a newer Footnote', ({ task }) => (task.bundleVersion = 2)],
    ['data/task.json#/version must be integer', ({ task }) => (task.version = 'x')],
    ['Event 2 is missing', ({ events }) => events.splice(2, 1)],
    ['Event 1 belongs to another task', ({ events }) => (events[1].data.taskId = 'task-x')],
    ['cannot lead from queued', ({ events }) => (events[1].type = 'task.stage_changed')],
    ['The events stop before', ({ events }) => events.pop()],
    ['does not give the task its version and status', ({ task }) => (task.status = 'failed')],
    ['not those that claimed', ({ runs }) => runs.shift()],
    ['searched another corpus version', ({ runs }) => (runs[0].corpusVersion = 'x')],
    ['The release and policy bundle of', ({ releases }) => releases.pop()],
    ['does not match its id', ({ releases }) => (releases[0].abridged = false)],
    ['another question', ({ request }) => (request.question = 'Why?')],
    ['another runId', ({ report }) => (report.runId = 'run-x')],
    ['if, and only if', ({ report }) => (report.claims = [])],
    ['did not search', (_, citation) => (citation.scope = 'x')],
    ['documents/x.txt is missing', (_, citation) => (citation.documentVersion = 'x')],
    ['not the text at its offsets', (bag) => (bag.text = bag.text.replace('8443', '9443'))],
    ['not the text at its offsets', (_, citation) => (citation.startOffset += 1)],
    ['from gateway.md, does not match its hash', (_, citation) => (citation.quoteSha256 = '')],
    ['other text around it', (_, citation) => (citation.prefix = 'It is false that ')],
    ['The Markdown', ({ report }) => (report.answerMarkdown = `Not so: ${report.answer} [1]`)],
    ['Lead 1', ({ report }, citation) => report.leads.push({ ...citation, quote: 'x' })],
  ])('still fails with: %s', (fault, edit) => {
    expect(() => verifyEdited(edit)).toThrow(fault);
  });
});

describe('the verifier', () => {
  it('allows every transition of the task state machine', () => {
    for (const { event, from, to } of Object.values(TRANSITIONS))
      expect(EVENT_RULES.get(event)).toEqual({ after: expect.arrayContaining(from), gives: to });
  });

  it('names a key by its JWK thumbprint, and ignores keys of other kinds', async () => {
    const jwk = stranger.publicKey.export({ format: 'jwk' });
    const keys = keysIn({ keys: [null, { kty: 'RSA' }, { ...jwk, x: 'short' }, jwk] });
    expect(keys.map(keyIdOf)).toEqual([await calculateJwkThumbprint(jwk)]);
  });
});
