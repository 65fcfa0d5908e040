import { fingerprint } from '../../../common/hashing.js';
import type { PinnedCorpus } from '../documents/document-model.js';

/** One name for a set of pinned corpora, whatever their order. For one scope, its own version. */
export function corpusSetVersion(corpora: readonly PinnedCorpus[]): string {
  const [only, ...others] = corpora;
  if (only && others.length === 0) return only.version;
  const versions = Object.fromEntries(corpora.map(({ scope, version }) => [scope, version]));
  return `corpora-${fingerprint(versions).slice(0, 32)}`;
}
