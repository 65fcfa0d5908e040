import type { AssignedModel } from './release.js';

/** What a release runs unless the settings name others. Embedders are listed cheapest first. */
export const DEFAULT_MODELS: readonly AssignedModel[] = [
  {
    role: 'embedder',
    language: 'any',
    model: 'ibm-granite/granite-embedding-107m-multilingual',
    revision: 'd6cffd338414d6a1c1f5decfad5fec62eebc90d5',
    sha256: 'ae6f20cc5dc433041118c900b652d87532e1335dade78c37765f0b94d1161283',
  },
  {
    role: 'embedder',
    language: 'en',
    model: 'sentence-transformers/all-mpnet-base-v2',
    revision: 'e8c3b32edf5434bc2275fc9bab85f82640a19130',
    sha256: '78c0197b6159d92658e319bc1d72e4c73a9a03dd03815e70e555c5ef05615658',
  },
  {
    role: 'scorer',
    language: 'en',
    model: 'cross-encoder/ms-marco-MiniLM-L6-v2',
    revision: '233902d25c440f23af6f7d6e94d2946bac0bee0a',
    sha256: '821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae',
  },
  {
    role: 'scorer',
    language: 'any',
    model: 'cross-encoder/mmarco-mMiniLMv2-L12-H384-v1',
    revision: '1427fd652930e4ba29e8149678df786c240d8825',
    sha256: '5daeca2481a76b5976a2bdc32f0a78532b6716da4f8cd3ff59460ef8d2f359b4',
  },
  {
    role: 'entailment',
    language: 'any',
    model: 'MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7',
    revision: 'b5113eb38ab63efdd7f280f8c144ea8b13f978ce',
    sha256: '7c8e29f1115986d032e92b0fbaa0bdef1062a46f658b08705f237c05014a8541',
  },
];
