import { storedDocument } from '../../../test/support/small-manual.js';
import { perSpan } from './per-span.js';

const page = storedDocument('page.md', 'lease '.repeat(500));

it('tells every span of every document apart', async () => {
  const documents = [await storedDocument('a.md', 'abcd'), await storedDocument('a.md', 'wxyz')];
  const textAt = perSpan(({ document, span }) => document.text.slice(span.start, span.end));
  const spans = [0, 1, 2, 3].flatMap((start) =>
    [1, 2, 3, 4].filter((end) => end > start).map((end) => ({ start, end })),
  );
  expect(documents.map((document) => spans.map((span) => textAt({ document, span })))).toEqual([
    ['a', 'ab', 'abc', 'abcd', 'b', 'bc', 'bcd', 'c', 'cd', 'd'],
    ['w', 'wx', 'wxy', 'wxyz', 'x', 'xy', 'xyz', 'y', 'yz', 'z'],
  ]);
});

it('reads a span once, until thousands of others have come', async () => {
  const document = await page;
  let reads = 0;
  const read = perSpan(() => ++reads);
  const upTo = (end: number) => read({ document, span: { start: 0, end } });
  expect([upTo(1), upTo(2), upTo(1)]).toEqual([1, 2, 1]);
  for (let end = 3; end <= 2500; end++) upTo(end);
  expect(upTo(1)).toBe(2501);
});
