import type { PinnedCorpus } from '../../corpus/index.js';
import { analyse } from '../analysis/analyser.js';
import { termId } from '../analysis/term-id.js';
import type { SearchIndex, SelectingLabel } from '../search-index.js';
import { type DocumentFilter, isFiltering, passes } from './document-filter.js';
import { type Mention, productsIn, versionsIn } from './mentions.js';

const REFERS_BACK =
  /^(?:and|what about|how about)\b|\b(?:it|its|that|this|they|them|those|there)\b|[它那这该呢]/i;

export interface SelectionRequest {
  question: string;
  /** The questions that it follows up, oldest first. */
  earlier?: string[];
  corpora: PinnedCorpus[];
  filter?: DocumentFilter;
}

export interface Selection {
  index: SearchIndex;
  /** Where the conversation names a product or a version. */
  mentions: Mention[];
  /** Those that the choice of documents has met, and that no passage need have. */
  settled: Mention[];
}

/** Narrows what a caller may read to what its request is about, before anything is scored. */
export async function selectDocuments(
  readable: SearchIndex,
  { question, earlier = [], corpora, filter }: SelectionRequest,
): Promise<Selection> {
  let index = isFiltering(filter) ? await readable.subset(filter, passes(filter)) : readable;

  /** The newest question that names a value decides. A document with no such label stays. */
  const prefer = async (
    name: SelectingLabel,
    asked: string[],
    find: (text: string, values: string[]) => Mention[],
  ) => {
    const values = index.labelValues(name);
    if (values.length === 0) return [];
    const mentions = asked.map((text) => find(text, values));
    const newest = mentions.findLast(({ length }) => length > 0) ?? [];
    const named = new Set(newest.flatMap((mention) => mention.values));
    if (named.size > 0 && named.size < values.length) {
      index = await index.subset([name, ...[...named].sort()], (_, labels) => {
        const value = labels?.[name];
        return value === undefined || named.has(value);
      });
    }
    return mentions.flat();
  };
  // A new subject may be another product's, but is seldom another version's.
  const conversation = [...earlier, question];
  const aboutProducts = REFERS_BACK.test(question) ? conversation : [question];
  const products = await prefer('product', aboutProducts, productsIn);
  const owners = [...products.map(({ text }) => text), ...corpora.map(({ scope }) => scope)];
  const versions = await prefer('version', conversation, (text, values) =>
    versionsIn(text, values, owners),
  );
  const unwritten = products.length > 0 ? await unwrittenAmong(products, index) : [];
  return { index, mentions: [...products, ...versions], settled: [...unwritten, ...versions] };
}

/** The mentions with a word that no chunk holds. */
function unwrittenAmong(mentions: Mention[], index: SearchIndex): Promise<Mention[]> {
  return index.read((words) =>
    mentions.filter(({ text }) => analyse(text).some((term) => !words.chunksWith(termId(term)))),
  );
}
