import { DEFAULT_MODELS, type ModelConfiguration } from '../../policy/index.js';

export function hasSearchModels(models: ModelConfiguration): boolean {
  return (
    Boolean(models.embedding ?? models.rerank) ||
    models.builtIn.some(({ role }) => role !== 'entailment')
  );
}

/** Whether a search would ask none but the models that the ranker's weights were fitted to. */
export function usesDefaultModels(models: ModelConfiguration): boolean {
  const isDefault = ({ sha256 }: { sha256: string }) =>
    DEFAULT_MODELS.some((model) => model.sha256 === sha256);
  return !models.embedding && !models.rerank && models.builtIn.every(isDefault);
}
