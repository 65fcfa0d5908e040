import { join } from 'node:path';
import { localModels } from '../dist/src/cli/models/local-models.js';
import { DEFAULT_MODELS } from '../dist/src/modules/policy/releases/default-models.js';
import { languageOf } from '../dist/src/modules/policy/releases/language.js';
import { builtInFor, scorerOf } from '../dist/src/modules/policy/releases/model-choice.js';
import { OutputCache } from './output-cache.js';

/** The models of a release with default settings. */
export const RELEASE_MODELS = { embedding: null, rerank: null, builtIn: DEFAULT_MODELS };

/** Runs the built-in models as the service does, but never twice on the same input. */
export class CachedModels {
  #models = localModels().models;
  #caches = new Map();
  #folder;

  constructor(folder) {
    this.#folder = folder;
  }

  embed(pin, text) {
    return this.#cacheOf(pin).get([text], () => this.#run(pin, 'embed', text));
  }

  async score(pin, query, passage) {
    const pair = [query, passage];
    const [score] = await this.#cacheOf(pin).get(pair, async () => [
      await this.#run(pin, 'score', pair),
    ]);
    return score;
  }

  /** The models as `grounding` asks them. */
  judge = {
    hasModel: true,
    relevance: (statement, text) =>
      this.score(
        scorerOf(RELEASE_MODELS, languageOf(statement), languageOf(text)),
        statement,
        text,
      ),
    entailment: async (statement, text) => {
      const [pin, pair] = [builtInFor(RELEASE_MODELS, 'entailment'), [text, statement]];
      const [entailment, contradiction] = await this.#cacheOf(pin).get(pair, async () =>
        Object.values(await this.#run(pin, 'entail', pair)),
      );
      return { entailment, contradiction };
    },
  };

  close() {
    return this.#models.onApplicationShutdown();
  }

  async #run(pin, step, input) {
    await this.#models.ready(pin);
    const { signal } = new AbortController();
    const [output] = await this.#models.run(pin, step, [input], { signal });
    return output;
  }

  #cacheOf({ model, revision }) {
    const file = join(this.#folder, `${model.replace('/', '--')}@${revision}`);
    if (!this.#caches.has(file)) this.#caches.set(file, new OutputCache(file));
    return this.#caches.get(file);
  }
}
