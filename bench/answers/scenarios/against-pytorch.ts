import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
// Worker threads load compiled files, so this takes the classes from the build.
import { readSettings } from '../../../dist/src/common/settings/setting.js';
import { BuiltInModels, BuiltInSettings } from '../../../dist/src/modules/models/index.js';
import { DEFAULT_MODELS } from '../../../dist/src/modules/policy/index.js';
import { dot } from '../../../dist/src/modules/retrieval/ranking/arithmetic.js';
import { rounded } from '../../figures.js';
import { spread } from '../load.js';
import { runPython } from '../python/run-python.js';
import type { Workbench } from '../workbench.js';

const SCRIPT = fileURLToPath(new URL('../python/embed.py', import.meta.url));
const PASSAGES = 96;
/** Shorter paragraphs are mostly headings. */
const MIN_PASSAGE_LENGTH = 200;
/** Where built-in models cut a text. */
const MAX_TOKENS = 256;
/** Long enough for every thread to load its copy of the model. */
const WARM_UP_MS = 6000;

interface Embedded {
  seconds: number;
  vectors: ArrayLike<number>[];
}

/** Both embed the same paragraphs with each default embedder, on the same number of cores. */
export async function againstPyTorch(
  { folder }: Workbench,
  { python }: { python: string },
): Promise<void> {
  const settings = readSettings(BuiltInSettings);
  const models = DEFAULT_MODELS.filter(({ role }) => role === 'embedder');
  const passages = spread(paragraphsIn(folder), PASSAGES);
  const request = { models, passages, maxTokens: MAX_TOKENS, threads: settings.threads };
  const byPyTorch = await runPython<Embedded[]>(python, [SCRIPT], JSON.stringify(request));

  const rows: Record<string, object> = {};
  for (const [at, pin] of models.entries()) {
    const [ours, theirs] = [await embed(settings, pin, passages), byPyTorch[at]];
    const cosines = ours.vectors.map((vector, row) => dot(vector, theirs.vectors[row]));
    rows[pin.model] = {
      'footnote, per second': rounded(passages.length / ours.seconds),
      'PyTorch, per second': rounded(passages.length / theirs.seconds),
      ratio: rounded(theirs.seconds / ours.seconds),
      'least cosine': rounded(Math.min(...cosines)),
    };
  }
  console.table(rows);
}

function paragraphsIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .sort()
    .flatMap((name) => readFileSync(join(folder, name), 'utf8').split('\n\n'))
    .filter((paragraph) => paragraph.length >= MIN_PASSAGE_LENGTH);
}

async function embed(settings, pin, passages: string[]): Promise<Embedded> {
  const models = new BuiltInModels(settings, true);
  const run = (texts: string[]) =>
    models.run(pin, 'embed', texts, { signal: new AbortController().signal });
  try {
    await models.ready(pin);
    const warmAt = performance.now() + WARM_UP_MS;
    while (performance.now() < warmAt) await run(passages.slice(0, 2 * settings.copies));
    const startedAt = performance.now();
    const vectors = await run(passages);
    return { seconds: (performance.now() - startedAt) / 1000, vectors };
  } finally {
    await models.onApplicationShutdown();
  }
}
