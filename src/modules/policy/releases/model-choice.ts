import type { Language } from './language.js';
import {
  type AssignedModel,
  BUILT_IN_ROLES,
  type BuiltInModel,
  type BuiltInRole,
  type EmbeddingEndpoint,
  type ModelConfiguration,
  type ModelEndpoint,
} from './release.js';

export type EmbeddingModel = AssignedModel | EmbeddingEndpoint;
export type ScoringModel = AssignedModel | ModelEndpoint;

export function isBuiltIn<Model extends BuiltInModel>(
  model: Model | ModelEndpoint,
): model is Model {
  return !('url' in model);
}

export function supportsLanguage(
  model: EmbeddingModel | ScoringModel,
  language: Language,
): boolean {
  return !isBuiltIn(model) || model.language === 'any' || model.language === language;
}

/** Returns the embedders, cheapest first. Given a language, returns only those that support it. */
export function embeddersOf(models: ModelConfiguration, language?: Language): EmbeddingModel[] {
  const all = models.embedding ? [models.embedding] : modelsWithRole(models, 'embedder');
  return all.filter((embedder) => !language || supportsLanguage(embedder, language));
}

/**
 * Returns the rerank server, or else the built-in scorer for the languages of the query and the
 * document.
 */
export function scorerOf(
  models: ModelConfiguration,
  ...languages: Language[]
): ScoringModel | null {
  return models.rerank ?? builtInFor(models, 'scorer', ...languages);
}

/**
 * Returns the model of this role that supports all the languages. A monolingual model is preferred.
 */
export function builtInFor(
  models: ModelConfiguration,
  role: BuiltInRole,
  ...languages: Language[]
): AssignedModel | null {
  const candidates = modelsWithRole(models, role).filter((model) =>
    languages.every((language) => supportsLanguage(model, language)),
  );
  return candidates.find(({ language }) => language !== 'any') ?? candidates[0] ?? null;
}

/**
 * What documents in these languages need, the most useful first: one embedder, so that search by
 * meaning can begin, and then the models for questions in the documents' language or in another.
 */
export function builtInNeeded(models: ModelConfiguration, languages: Language[]): AssignedModel[] {
  const [first, ...embedders] = modelsWithRole(models, 'embedder').filter((model) =>
    languages.some((language) => supportsLanguage(model, language)),
  );
  const forPairs = (role: BuiltInRole, question?: Language) =>
    languages.map((language) => builtInFor(models, role, language, question ?? language));
  const others = BUILT_IN_ROLES.filter((role) => role !== 'embedder');
  const inOrder = [
    first,
    ...forPairs('scorer'),
    ...embedders,
    ...others.flatMap((role) => [...forPairs(role), ...forPairs(role, 'other')]),
  ];
  return [...new Set(inOrder)].filter((model) => !!model);
}

function modelsWithRole({ builtIn }: ModelConfiguration, role: BuiltInRole): AssignedModel[] {
  return builtIn.filter((model) => model.role === role);
}
