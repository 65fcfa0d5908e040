import { fingerprint } from '../../../common/hashing.js';
import { type EmbeddingModel, isBuiltIn } from '../../policy/index.js';

export type EmbedderRole = 'multilingual' | 'english' | 'server';

export function roleOf(embedder: EmbeddingModel): EmbedderRole {
  if (!isBuiltIn(embedder)) return 'server';
  return embedder.language === 'en' ? 'english' : 'multilingual';
}

/**
 * The id of an embedder's vector space. Only vectors of one space can be compared. A server's URL
 * is not part of it, so a model that moves to another address keeps its vectors.
 */
export function spaceOf(embedder: EmbeddingModel): string {
  const { model, documentPrefix = null } = embedder;
  const pin = isBuiltIn(embedder) ? [embedder.revision, embedder.sha256, embedder.language] : [];
  return fingerprint([model, documentPrefix, ...pin]).slice(0, 16);
}

export function prefixed(prefix: string | undefined, text: string): string {
  return prefix ? `${prefix} ${text}` : text;
}
