import { readFileSync } from 'node:fs';
// Worker threads load compiled files, so this takes the classes from the build.
import { BuiltInModels } from '../../dist/src/modules/models/built-in/built-in-models.js';
import { BuiltInSettings } from '../../dist/src/modules/models/built-in/built-in.settings.js';

const { texts, pairs, outputs } = JSON.parse(
  readFileSync(new URL('../fixtures/reference-outputs.json', import.meta.url), 'utf8'),
) as { texts: string[]; pairs: [string, string][]; outputs: Record<string, number[][]> };

/** Runs the model on the fixed inputs. Each row has our output and then the reference's. */
export async function outputsWithReference(
  model: string,
  step: 'embed' | 'score' | 'entail',
): Promise<[number[], number[]][]> {
  const models = new BuiltInModels(Object.assign(new BuiltInSettings(), { threads: 1 }), true);
  try {
    const pin = await models.resolve({ model });
    await models.ready(pin);
    const { signal } = new AbortController();
    const ours = await models.run(pin, step, step === 'embed' ? texts : pairs, { signal });
    return outputs[model].map((row, at) => [numbersIn(ours[at]), row]);
  } finally {
    await models.onApplicationShutdown();
  }
}

function numbersIn(output: number | object): number[] {
  return typeof output === 'number' ? [output] : Object.values(output);
}

/** Both vectors have length 1, so this is the cosine of the widest angle between a pair. */
export function leastSimilarity(rows: [number[], number[]][]): number {
  return Math.min(
    ...rows.map(([ours, theirs]) => theirs.reduce((sum, value, at) => sum + value * ours[at], 0)),
  );
}

export function largestDifference(rows: [number[], number[]][]): number {
  return Math.max(
    ...rows.flatMap(([ours, theirs]) => theirs.map((value, at) => Math.abs(value - ours[at]))),
  );
}
