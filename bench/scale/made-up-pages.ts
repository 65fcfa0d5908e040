export const CHUNKS_PER_PAGE = 50;

const SYLLABLES = 'ba ce di fo gu ha je ki lo mu na pe qui ro su ta ve wi xo zu'.split(' ');
const VOCABULARY = 100_000;
const WORDS_PER_SENTENCE = 10;

/** Words whose ranks fall off as those of real words do. The same seed gives the same words. */
function wordsFrom(seed: number, count: number): string[] {
  return Array.from({ length: count }, (_, at) => {
    let hash = Math.imul(seed, 0x9e3779b1) + Math.imul(at + 1, 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 16), 0x7feb352d);
    hash = Math.imul(hash ^ (hash >>> 15), 0x846ca68b);
    const rank = Math.floor(VOCABULARY ** (((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32));
    return rank.toString(20).replace(/./g, (digit) => SYLLABLES[parseInt(digit, 20)] ?? '');
  });
}

function chunkOf(number: number) {
  const words = wordsFrom(number, 2 * WORDS_PER_SENTENCE + 2);
  const [first, second] = [
    words.splice(0, WORDS_PER_SENTENCE),
    words.splice(0, WORDS_PER_SENTENCE),
  ];
  return {
    first,
    text: `## ${words.join(' ')}\n\nThe ${first.join(' ')}. The ${second.join(' ')}.`,
  };
}

/** Each section is one chunk of 22 words. Pages are made one at a time, so a million fit in memory. */
export function pageOf(page: number): { documentId: string; text: string } {
  const chunks = Array.from({ length: CHUNKS_PER_PAGE }, (_, at) =>
    chunkOf(page * CHUNKS_PER_PAGE + at),
  );
  return { documentId: `page-${page}.md`, text: chunks.map(({ text }) => text).join('\n\n') };
}

/** Seven words of one chunk, so they are as common or rare as the corpus's own. */
export function questionAbout(chunk: number) {
  return {
    position: chunk % CHUNKS_PER_PAGE,
    question: `What is the ${chunkOf(chunk).first.slice(0, 7).join(' ')}?`,
    documentId: `page-${Math.floor(chunk / CHUNKS_PER_PAGE)}.md`,
  };
}
