import { accepted, type Api } from './api.js';
import { until } from './eventually.js';

export const SMALLEST_MODEL = 'sentence-transformers/all-MiniLM-L6-v2';

/** Settings for a deployment whose only built-in model is the smallest embedder. */
export const WITH_SMALLEST_MODEL = {
  FOOTNOTE_MODELS: 'on',
  FOOTNOTE_MODEL_THREADS: '1',
  FOOTNOTE_EMBEDDERS: SMALLEST_MODEL,
  FOOTNOTE_SCORERS: 'none',
  FOOTNOTE_ENTAILMENT: 'none',
};

export const readinessOf = async (api: Api, scope?: string) =>
  accepted(await api.get('/v1/model-readiness', { query: scope ? { scope } : {} }));

export function waitForReadiness(api: Api, status: string, scope?: string) {
  return until(async () => {
    const readiness = await readinessOf(api, scope);
    return readiness.status === status && readiness;
  });
}
