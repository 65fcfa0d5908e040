import { storedDocument } from '../../../../test/support/small-manual.js';
import type { StoredDocument } from '../../corpus/index.js';
import { termId } from '../analysis/term-id.js';
import { buildSegment } from './build-segment.js';
import { maskSegment } from './masked-segment.js';
import { MemoryIndex } from './memory-index.js';

const COMMON = ['red', 'green', 'blue', 'black', 'brown', 'pink'];
const termsOf = (words: string[]) =>
  words.map((word) => ({
    weight: COMMON.includes(word) ? 1 : 3,
    forms: [{ id: termId(word), strength: 1 }],
  }));

/** Enough chunks with the common words in them that a search for all cannot read every posting. */
const pages = Promise.all(
  Array.from({ length: 30 }, (_, page) => {
    const sections = Array.from({ length: 50 }, (__, at) => {
      const number = page * 50 + at;
      return `# Part\n\n${COMMON.join(' ')} w${number % 97} ${'pink '.repeat(number % 4)}`;
    });
    return storedDocument(`page-${page}.md`, sections.join('\n\n'));
  }),
);

function indexOf(groups: StoredDocument[][], hidden: string[] = []) {
  return new MemoryIndex(
    groups.map((group) =>
      maskSegment(buildSegment(group), (each) => !hidden.includes(each.documentId)),
    ),
  );
}

function found(index: MemoryIndex, words: string[], also: string[] = []) {
  return index
    .search(termsOf(words), 20, also)
    .map(({ chunkId, score, documentScore }) => ({ chunkId, score, documentScore }));
}

describe.each([[['w5', 'red']], [['w5', ...COMMON]]])('a search for %j', (words) => {
  it('puts every chunk with the rare word first', async () => {
    const documents = await pages;
    const holders = documents.flatMap(({ text, chunks }) =>
      chunks.filter(({ start, end }) => /\bw5\b/.test(text.slice(start, end))),
    );
    const first = found(indexOf([documents]), words).slice(0, holders.length);
    expect(first.map(({ chunkId }) => chunkId).sort()).toEqual(
      holders.map(({ chunkId }) => chunkId).sort(),
    );
  });

  it('is the same however the documents are split and ordered', async () => {
    const documents = await pages;
    const split = indexOf([documents.slice(20), documents.slice(0, 20).reverse()]);
    expect(found(split, words)).toEqual(found(indexOf([documents]), words));
  });

  it('is the same with a document hidden as without it, even if it is asked for', async () => {
    const documents = await pages;
    expect(found(indexOf([documents], ['page-0.md']), words, ['page-0.md#5'])).toEqual(
      found(indexOf([documents.slice(1)]), words),
    );
  });
});

it('scores a term that it left unread as it would have scored it', async () => {
  const index = indexOf([await pages]);
  const scoreOf = (words: string[]) =>
    found(index, words, ['page-0.md#5']).find(({ chunkId }) => chunkId === 'page-0.md#5')?.score ??
    NaN;
  const words = ['w5', ...COMMON];
  expect(scoreOf(words)).toBeCloseTo(
    words.reduce((sum, word) => sum + scoreOf([word]), 0),
    4,
  );
});
