import { fingerprint } from '../../../common/hashing.js';
import type { EmbeddingEndpoint } from '../../policy/index.js';

/** Names the vectors that can be compared. A model that moves to another address keeps its own. */
export function spaceOf({ model, documentPrefix }: EmbeddingEndpoint): string {
  return fingerprint([model, documentPrefix ?? null]).slice(0, 16);
}

export function prefixed(prefix: string | undefined, text: string): string {
  return prefix ? `${prefix} ${text}` : text;
}
