// npm run bench:gaps. Groups the questions of each file as the service would, in several orders.
import 'reflect-metadata';
import { readFileSync } from 'node:fs';
import { localModels } from '../../dist/src/cli/models/local-models.js';
import { nearestGap } from '../../dist/src/modules/insights/gaps/nearest-gap.js';
import { THRESHOLDS, wordingOf } from '../../dist/src/modules/insights/gaps/similarity.js';
import {
  DEFAULT_MODELS,
  languageOf,
  supportsLanguage,
} from '../../dist/src/modules/policy/index.js';
import { quantise } from '../../dist/src/modules/retrieval/index.js';
import { Random } from '../claim-check/random.js';

const ORDERS = 20;
const EMBEDDERS = DEFAULT_MODELS.filter(({ role }) => role === 'embedder').reverse();

const { models } = localModels();

async function readQuestions(file: string) {
  const lines = readFileSync(new URL(file, import.meta.url), 'utf8').split('\n');
  const questions = lines
    .filter((line) => line && !line.startsWith('#'))
    .flatMap((line, meaning) =>
      line.split(' | ').map((text) => ({ text, meaning, embeddings: [] })),
    );
  for (const model of EMBEDDERS) {
    await models.ready(model);
    const readable = questions.filter(({ text }) => supportsLanguage(model, languageOf(text)));
    const texts = readable.map(({ text }) => text);
    const vectors = await models.run(model, 'embed', texts, {
      signal: new AbortController().signal,
    });
    const space = { space: model.model, threshold: THRESHOLDS[model.model] };
    readable.forEach((it, at) => it.embeddings.push({ ...space, values: quantise(vectors[at]) }));
  }
  return questions;
}

function group(questions, byMeaning: boolean) {
  const gaps = new Map();
  return questions.map((question) => {
    const wording = wordingOf(question.text, byMeaning ? question.embeddings : []);
    const gapId = nearestGap(wording, gaps) ?? question.text;
    gaps.set(gapId, [...(gaps.get(gapId) ?? []), wording]);
    return { ...question, gapId, language: languageOf(question.text) };
  });
}

/** Of pairs of wordings: precision is how many in one gap mean the same, and recall the reverse. */
function measure(questions, byMeaning: boolean) {
  const random = new Random('gaps');
  const pairs = Array.from({ length: ORDERS }).flatMap(() => {
    const grouped = group(random.shuffled(questions), byMeaning);
    return grouped.flatMap((one, at) =>
      grouped.slice(0, at).map((other) => ({
        kind:
          one.language !== other.language
            ? 'across'
            : one.language === 'en'
              ? 'English'
              : 'Chinese',
        same: one.meaning === other.meaning,
        together: one.gapId === other.gapId,
      })),
    );
  });
  const figures = ['English', 'Chinese', 'across'].map((kind) => {
    const count = (test) => pairs.filter((pair) => pair.kind === kind && test(pair)).length;
    const right = count(({ same, together }) => same && together);
    const share = (test) => `${Math.round((100 * right) / count(test))}%`;
    return [kind, `${share(({ together }) => together)} / ${share(({ same }) => same)}`];
  });
  return Object.fromEntries(figures);
}

const rows = {};
for (const file of ['tuned.txt', 'held-out.txt']) {
  const questions = await readQuestions(file);
  rows[`${file} (${questions.length}) by meaning`] = measure(questions, true);
  rows[`${file} (${questions.length}) by words`] = measure(questions, false);
}
console.log('Precision / recall');
console.table(rows);
await models.onApplicationShutdown();
