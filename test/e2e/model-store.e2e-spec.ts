import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
// Worker threads load compiled files, so this takes the class from the build.
import { BuiltInModels } from '../../dist/src/modules/models/built-in/built-in-models.js';
import { SMALLEST_MODEL } from '../support/built-in-models.js';
import { eventually } from '../support/eventually.js';
import { COMMIT, MockHub, tinyEmbedder } from '../support/hub.js';
import { footnote } from '../support/programs.js';
import { outputsWithReference, leastSimilarity } from '../support/reference-outputs.js';

const model = 'acme/tiny';
const signal = new AbortController().signal;

let hub: MockHub;
let directory: string;
let pin;
const opened = [];

function open({ enabled = true, ...changes } = {}) {
  const settings = { directory, threads: 1, copies: 1, device: 'cpu', hubUrl: hub.url, ...changes };
  const models = new BuiltInModels(settings, enabled);
  opened.push(models);
  return models;
}

const embed = (models, texts = ['red green']) => models.run(pin, 'embed', texts, { signal });

function stored(pattern: RegExp): string {
  const folder = join(directory, `${model}@${COMMIT}`);
  return join(
    folder,
    readdirSync(folder).find((name) => pattern.test(name)),
  );
}

function damage(path: string): void {
  const bytes = readFileSync(path);
  bytes[bytes.length - 100] ^= 1;
  writeFileSync(path, bytes);
}

beforeEach(async () => {
  hub = await MockHub.start();
  hub.repositories[model] = tinyEmbedder();
  directory = mkdtempSync(join(tmpdir(), 'footnote-models-'));
  pin = await open().resolve({ model }, 'embedder');
  hub.requests.length = 0;
});
afterEach(async () => {
  await Promise.all(opened.splice(0).map((models) => models.onApplicationShutdown()));
  hub.stop();
  rmSync(directory, { recursive: true });
});

it('fails at once for a model that is not here, and fetches it meanwhile', async () => {
  const models = open({ hubToken: 'hf_secret' });
  expect(models.status(pin).state).toBe('missing');

  await expect(embed(models)).rejects.toMatchObject({
    kind: 'not-ready',
    message: 'The model acme/tiny is being downloaded (0 MB so far).',
  });
  await eventually(() => models.status(pin).state === 'ready');

  const texts = ['red green', 'blue', 'red green', 'red '.repeat(14), 'red '.repeat(9999), ''];
  const [first, other, again, longest, cut, empty] = await embed(models, texts);
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
  expect(cut).toEqual(longest);
  expect(Math.hypot(...empty)).toBeCloseTo(1);
  expect(models.runtimeSeconds).toBeGreaterThan(0);
  expect(new Set(hub.requests.map(({ token }) => token))).toEqual(new Set(['Bearer hf_secret']));
});

it('goes on with a download that a shutdown cut short, once for all who share the folder', async () => {
  hub.faults.push((response, weights) => response.write(weights.subarray(0, 1000)));
  const first = open();
  first.request(pin);
  await eventually(() => readFileSync(stored(/safetensors\.part/)).length === 1000);
  expect(open().status(pin).state).toBe('downloading');
  await first.onApplicationShutdown();

  await Promise.all([open().ready(pin), open().ready(pin)]);

  expect(hub.downloads).toEqual(['whole', 'bytes=1000-']);
});

it('starts again when the part that it had was damaged, and outlasts a passing fault', async () => {
  mkdirSync(join(directory, `${model}@${COMMIT}`), { recursive: true });
  writeFileSync(join(directory, `${model}@${COMMIT}`, 'model.safetensors.part'), 'rubbish');
  hub.faults.push((response) => response.writeHead(503).end());

  await open().ready(pin);

  expect(hub.downloads).toEqual(['bytes=7-', 'bytes=7-', 'whole']);
});

it('refuses weights with another hash, and does not ask again at once', async () => {
  hub.faults.push((response, weights) => response.end(Buffer.alloc(weights.length)));
  const models = open();
  const problem = "The hub's model.safetensors does not have the pinned hash.";

  await expect(models.ready(pin)).rejects.toThrow(problem);
  await expect(models.ready(pin)).rejects.toThrow(problem);

  expect(models.status(pin)).toMatchObject({ state: 'failed', problem });
  expect(hub.downloads).toEqual(['whole']);
});

it('rebuilds a damaged graph, and fetches damaged weights again', async () => {
  const first = open();
  await first.ready(pin);
  const before = await embed(first);
  damage(stored(/^prepared/));
  damage(stored(/safetensors$/));

  const second = open();
  await second.ready(pin);

  expect(await embed(second)).toEqual(before);
  expect(hub.downloads).toEqual(['whole', 'whole']);
});

it('rebuilds a graph that was damaged before a second thread could load it', async () => {
  const models = open({ threads: 2, copies: 2 });
  await models.ready(pin);
  const [before] = await embed(models);
  damage(stored(/^prepared/));

  await expect(embed(models, Array(1e5).fill('red'))).rejects.toMatchObject({ kind: 'not-ready' });
  await models.ready(pin);

  expect(await embed(open())).toEqual([before]);
});

it('says so when the GPU that was asked for is not there, and does not use the CPU', async () => {
  const models = open({ device: 'cuda' });
  const problem = 'FOOTNOTE_MODEL_DEVICE is cuda, but ONNX Runtime cannot use that device here.';

  await expect(models.ready(pin)).rejects.toThrow(problem);

  await expect(embed(models)).rejects.toThrow(problem);
  expect(models.status(pin).state).toBe('failed');
});

it('takes a model from a folder without asking the hub', async () => {
  mkdirSync(join(directory, 'acme/own'), { recursive: true });
  for (const [name, bytes] of Object.entries(tinyEmbedder())) {
    writeFileSync(join(directory, 'acme/own', name), bytes);
  }
  const models = open();

  const own = await models.resolve({ model: 'acme/own' }, 'embedder');
  await models.ready(own);

  expect(own).toMatchObject({
    revision: expect.stringMatching(/^[\da-f]{40}$/),
    sha256: pin.sha256,
  });
  expect(hub.requests).toEqual([]);
});

it.each([
  [tinyEmbedder({ model_type: 'llama' }), 'Models of type llama are not supported'],
  [tinyEmbedder({ hidden_act: 'relu' }), 'The activation relu is not supported'],
  [
    tinyEmbedder({ architectures: ['BertForSequenceClassification'], id2label: { 0: 'LABEL_0' } }),
    'Its role is scorer, not embedder.',
  ],
  [
    { ...tinyEmbedder(), '1_Pooling/config.json': Buffer.from('{"pooling_mode_max_tokens":true}') },
    'Pooling by max_tokens is not supported',
  ],
  [
    { ...tinyEmbedder(), 'modules.json': Buffer.from('[{"type":"models.Dense"}]') },
    'Its step models.Dense is not supported.',
  ],
  [{ 'config.json': Buffer.from('{}') }, 'It has no tokenizer.json.'],
])('refuses a model that it would compute wrongly (%#)', async (files, reason) => {
  hub.repositories['acme/other'] = files;

  await expect(open().resolve({ model: 'acme/other' }, 'embedder')).rejects.toMatchObject({
    kind: 'refused',
    message: expect.stringContaining(reason),
  });
});

it('fetches nothing when models are off', async () => {
  await expect(embed(open({ enabled: false }))).rejects.toThrow('FOOTNOTE_MODELS is off');

  expect(hub.requests).toEqual([]);
  expect(readdirSync(directory)).toEqual([]);
});

it('says how to work offline when footnote models pull cannot fetch the defaults', async () => {
  const env = { FOOTNOTE_MODELS: 'on', FOOTNOTE_MODEL_DIR: directory, HF_ENDPOINT: hub.url };

  expect(await footnote(['models', 'pull'], { env })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/The hub has no config\.json[^]*set FOOTNOTE_MODEL_DIR/),
  });
});

it("gives the publisher's own vectors with a real model", async () => {
  expect(leastSimilarity(await outputsWithReference(SMALLEST_MODEL, 'embed'))).toBeGreaterThan(
    0.98,
  );
});
