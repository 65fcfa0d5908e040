import { fingerprint } from '../../../common/hashing.js';
import { PRODUCT_VERSION } from '../../../common/product.js';
import { CHUNKER_VERSION, type PinnedCorpus } from '../../corpus/index.js';
import { type Release, storedModels, toolsOf } from '../../policy/index.js';
import { RANKER_VERSION, RETRIEVER_VERSION } from '../../retrieval/index.js';

/** Raise this whenever the same runs would get another grade or verdict. */
const EVALUATOR_VERSION = 'evaluator-1';

export type JudgedVersions = ReturnType<typeof versionsOf>;

/**
 * Returns the versions of everything that a decision judges. Any asker may see them, so models and
 * corpora are named by hashes.
 */
export function versionsOf({ bundle, models, policyBundleId }: Release, corpora: PinnedCorpus[]) {
  const named = (kind: string, content: unknown) => `${kind}-${fingerprint(content).slice(0, 32)}`;
  return {
    runner: PRODUCT_VERSION,
    modelConfiguration: named('models', storedModels(models)),
    policyBundle: policyBundleId,
    toolRegistry: named('tools', toolsOf(bundle)),
    corpus: named('corpora', corpora.map(({ version }) => version).sort()),
    chunker: CHUNKER_VERSION,
    retriever: RETRIEVER_VERSION,
    reranker: models.rerank ? `${RANKER_VERSION}+${named('model', models.rerank)}` : RANKER_VERSION,
    evaluator: EVALUATOR_VERSION,
  };
}
