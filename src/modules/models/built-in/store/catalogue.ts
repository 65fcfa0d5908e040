import type { BuiltInModel } from '../../../policy/index.js';
import type { ModelRole } from '../graph/architecture.js';

export interface KnownModel extends BuiltInModel {
  role: ModelRole;
  /** An SPDX identifier. */
  licence: string;
  /** Of the whole download. */
  bytes: number;
  /** The SHA-256 of each file other than the weights. */
  files: Record<string, string>;
}

/** The models that are tested against their publishers' code. */
export const CATALOGUE: readonly KnownModel[] = [
  {
    model: 'ibm-granite/granite-embedding-107m-multilingual',
    revision: 'd6cffd338414d6a1c1f5decfad5fec62eebc90d5',
    sha256: 'ae6f20cc5dc433041118c900b652d87532e1335dade78c37765f0b94d1161283',
    role: 'embedder',
    licence: 'Apache-2.0',
    bytes: 223_082_556,
    files: {
      'config.json': 'aa3b6a5d1d6efeacdb844fb8ba773556463af2195003ad5e70a6f014d11be9cf',
      'tokenizer.json': '7fc9e475f2ac473f070052d92b0c46ec2b91d9cd672935feb6fd837a65d33f78',
      '1_Pooling/config.json': '7fae3727656cff4a760964a58f1e4b31695c97c75d2e26346df32a87d494bbca',
      'sentence_bert_config.json':
        'ed20daeb5b882c3e1f116ce7b3d53e6643d11063aa9baaa31f5ae91770cfad8f',
    },
  },
  {
    model: 'sentence-transformers/all-mpnet-base-v2',
    revision: 'e8c3b32edf5434bc2275fc9bab85f82640a19130',
    sha256: '78c0197b6159d92658e319bc1d72e4c73a9a03dd03815e70e555c5ef05615658',
    role: 'embedder',
    licence: 'Apache-2.0',
    bytes: 438_438_707,
    files: {
      'config.json': 'd46a3e04ded82bba22528424480697d394eeda6a27484e08c5bb2bdf5906cfa0',
      'tokenizer.json': 'b8be2c30ba5dd723a6d5ee26d013da103d5408d92ddcb23747622f9e48f1d842',
      '1_Pooling/config.json': 'a37f83ada23e7887be6b88f4998927dbeac0038af301553c7cd5461413bf1a56',
      'sentence_bert_config.json':
        'cabfacded9272091a06ff595a46ef027a76ddf4ac9e77d0fcf11c605748f1667',
    },
  },
  {
    model: 'sentence-transformers/all-MiniLM-L6-v2',
    revision: '1110a243fdf4706b3f48f1d95db1a4f5529b4d41',
    sha256: '53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db',
    role: 'embedder',
    licence: 'Apache-2.0',
    bytes: 91_335_478,
    files: {
      'config.json': '953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41',
      'tokenizer.json': 'be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037',
      '1_Pooling/config.json': '4be450dde3b0273bb9787637cfbd28fe04a7ba6ab9d36ac48e92b11e350ffc23',
      'sentence_bert_config.json':
        'fc1993fde0a95c24ec6c022539d41cf6e2f7c9721e5415d6fb6897472a9cd4b7',
    },
  },
  {
    model: 'cross-encoder/ms-marco-MiniLM-L6-v2',
    revision: '233902d25c440f23af6f7d6e94d2946bac0bee0a',
    sha256: '821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae',
    role: 'scorer',
    licence: 'Apache-2.0',
    bytes: 91_582_788,
    files: {
      'config.json': '380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc',
      'tokenizer.json': 'd241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66',
    },
  },
  {
    model: 'cross-encoder/mmarco-mMiniLMv2-L12-H384-v1',
    revision: '1427fd652930e4ba29e8149678df786c240d8825',
    sha256: '5daeca2481a76b5976a2bdc32f0a78532b6716da4f8cd3ff59460ef8d2f359b4',
    role: 'scorer',
    licence: 'Apache-2.0',
    bytes: 487_676_249,
    files: {
      'config.json': 'cc2cfe51aa3fd759d21d21acf5dfd6994aa67a3c9210636d22e143699d336c77',
      'tokenizer.json': '62c24cdc13d4c9952d63718d6c9fa4c287974249e16b7ade6d5a85e7bbb75626',
    },
  },
  {
    model: 'MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7',
    revision: 'b5113eb38ab63efdd7f280f8c144ea8b13f978ce',
    sha256: '7c8e29f1115986d032e92b0fbaa0bdef1062a46f658b08705f237c05014a8541',
    role: 'entailment',
    licence: 'MIT',
    bytes: 573_969_290,
    files: {
      'config.json': 'bc7b85f164a17c1b007d87fb99d3676f4a4d2e6511d2288dd3f5334dc0f34e6b',
      'tokenizer.json': 'e23095eb61ba944c7be3a5d3e8ec19e37ce7ced0daa03550bde03e83c21b3f8a',
    },
  },
];

export function knownModel({ model, revision }: BuiltInModel): KnownModel | undefined {
  return CATALOGUE.find((known) => known.model === model && known.revision === revision);
}
