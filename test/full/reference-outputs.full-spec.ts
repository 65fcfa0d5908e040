import { CATALOGUE } from '../../src/modules/models/built-in/store/catalogue.js';
import { SMALLEST_MODEL } from '../support/built-in-models.js';
import { ROOT, run } from '../support/programs.js';
import {
  outputsWithReference,
  largestDifference,
  leastSimilarity,
} from '../support/reference-outputs.js';

const named = (role: string) =>
  CATALOGUE.filter((known) => known.role === role).map(({ model }) => model);

it.each(named('embedder'))("%s gives its publisher's vectors", async (model) => {
  expect(leastSimilarity(await outputsWithReference(model, 'embed'))).toBeGreaterThan(0.98);
});

// Scores run from about -11 to 11.
it.each(named('scorer'))("%s gives its publisher's scores", async (model) => {
  expect(largestDifference(await outputsWithReference(model, 'score'))).toBeLessThan(1);
});

it("builds an unquantised graph for a GPU, which gives the publisher's vectors on the CPU", async () => {
  await outputsWithReference(SMALLEST_MODEL, 'embed');
  const script = `
    import { readFileSync } from 'node:fs';
    import { BuiltInSettings, CATALOGUE } from './dist/src/modules/models/index.js';
    import { prepareModel } from './dist/src/modules/models/built-in/inference/prepare-model.js';
    import { Transformer } from './dist/src/modules/models/built-in/inference/transformer.js';
    import { revisionFolder } from './dist/src/modules/models/built-in/store/model-files.js';
    const { texts, outputs } = JSON.parse(readFileSync('test/fixtures/reference-outputs.json'));
    const pin = CATALOGUE.find(({ model }) => model === '${SMALLEST_MODEL}');
    const prepared = prepareModel(revisionFolder(new BuiltInSettings().directory, pin), 'float');
    const model = await Transformer.of(prepared, { threads: 1, device: 'cpu', maxTokens: 256 });
    const ours = await Promise.all(texts.map((text) => model.embed(text)));
    console.log(JSON.stringify(ours.map((vector, at) => [[...vector], outputs[pin.model][at]])));`;

  const { stdout } = await run(process.execPath, ['--input-type=module', '-e', script], {
    cwd: ROOT,
  });

  expect(leastSimilarity(JSON.parse(stdout))).toBeGreaterThan(0.999);
});

it('lets the process exit in the midst of a step, where stopping the thread would abort it', async () => {
  const script = `
    import { BuiltInModels } from './dist/src/modules/models/built-in/built-in-models.js';
    import { BuiltInSettings } from './dist/src/modules/models/built-in/built-in.settings.js';
    const models = new BuiltInModels(new BuiltInSettings(), true);
    const pin = await models.resolve({ model: '${named('embedder')[0]}' });
    await models.ready(pin);
    const { signal } = new AbortController();
    const embed = (texts) => models.run(pin, 'embed', texts.fill('word '.repeat(300)), { signal });
    await Promise.race([embed(Array(1)), embed(Array(100))]);
    setTimeout(() => process.exit(7), 10);`;

  expect(
    await run(process.execPath, ['--input-type=module', '-e', script], { cwd: ROOT }),
  ).toMatchObject({ code: 7, stderr: '' });
});

it.each(named('entailment'))("%s gives its publisher's probabilities", async (model) => {
  const rows = (await outputsWithReference(model, 'entail')).map(
    ([ours, logits]): [number[], number[]] => {
      const [entailment, neutral, contradiction] = logits.map(Math.exp);
      const total = entailment + neutral + contradiction;
      return [ours, [entailment / total, contradiction / total]];
    },
  );
  const [[tooLong]] = rows.splice(3, 1);

  expect(largestDifference(rows)).toBeLessThan(0.08);
  expect(tooLong).toEqual([0, 0]);
});
