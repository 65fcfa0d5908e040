import { join } from 'node:path';
import { Command, Option } from 'commander';
import envPaths from 'env-paths';
import { CachedModels } from './cached-models.js';
import { casesOf } from './cases.js';
import { findSets, OWN_SETS, readSet } from './question-sets.js';

export const CACHE_OPTION = new Option(
  '--cache <folder>',
  'keeps parsed documents and what the models gave; empty it when their code changes',
).default(join(envPaths('footnote', { suffix: '' }).cache, 'training'));

/** A command that works on the project's own question sets and any others that it is given. */
export function commandOnSets(name, description) {
  return new Command(name)
    .description(description)
    .argument('[folders...]', 'each holds more sets, a folder to a set')
    .option('--skip <sets...>', 'leave these sets out', [])
    .option('--by-words <sets...>', 'embed nothing of these, and use them for words alone', [])
    .addOption(CACHE_OPTION);
}

/** Gives `work` the cases of every set that a parsed command names. */
export async function withCases(command, work) {
  const { skip, byWords, cache } = command.opts();
  const models = new CachedModels(cache);
  try {
    const cases = [];
    for (const found of findSets([OWN_SETS, ...command.args])) {
      if (skip.includes(found.name)) continue;
      console.error(`Reading ${found.name}…`);
      const set = await readSet(found, cache);
      cases.push(...(await casesOf(set, byWords.includes(set.name) ? undefined : models)));
    }
    await work(cases);
  } finally {
    await models.close();
  }
}
