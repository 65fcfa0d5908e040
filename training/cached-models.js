import { join } from 'node:path';
import { localModels } from '../dist/src/cli/models/local-models.js';
import { JudgeFactory } from '../dist/src/modules/grounding/judge-factory.js';
import { DEFAULT_MODELS } from '../dist/src/modules/policy/releases/default-models.js';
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

  async entail(pin, hypothesis, premise) {
    const pair = [premise, hypothesis];
    const [entailment, contradiction] = await this.#cacheOf(pin).get(pair, async () =>
      Object.values(await this.#run(pin, 'entail', pair)),
    );
    return { entailment, contradiction };
  }

  /** The service's own judge, with these models behind its ports. */
  judge = new JudgeFactory(
    { entail: (pin, text, all) => Promise.all(all.map((each) => this.entail(pin, text, each))) },
    { score: (pin, text, all) => Promise.all(all.map((each) => this.score(pin, text, each))) },
  ).of(RELEASE_MODELS, {
    degrade(code) {
      throw new Error(`A model failed (${code}), and figures without it would mislead.`);
    },
  });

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
