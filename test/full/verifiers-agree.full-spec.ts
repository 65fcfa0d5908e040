// Seeded inputs go through the service's code and the Python verifier's, which share none.
import fc from 'fast-check';
import { matchesClaims, writeMarkdown } from '../../src/common/answers/index.js';
import { linkOf } from '../../src/common/answers/sources.js';
import { canonicalJson, sha256 } from '../../src/common/hashing.js';
import { python } from '../support/python.js';

const sample = (arbitrary, numRuns = 2000) => fc.sample(arbitrary, { seed: 1, numRuns });

/** What the function of tests/peer.py gives for each list of arguments. */
async function inPython(name: string, calls: unknown[][]) {
  const input = JSON.stringify(calls);
  const { code, stdout, stderr } = await python(['tests/peer.py', name], { input });
  if (code !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

const AWKWARD = [...'a"\\/\0\b\n\x1f\x7f\x85\u2028\u0301\u200d\ufeff\ufffd\uffff中😀𝒳'];
const text = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.string({ unit: fc.constantFrom(...AWKWARD) }),
);

it('writes canonical JSON byte for byte alike', async () => {
  const number = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc
      .tuple(fc.integer(), fc.integer({ min: -20, max: 25 }))
      .map(([digits, power]) => Number(`${digits}e${power}`)),
    fc.constantFrom(1e21, 999999999999999900000, 1e-6, 1e-7, 2 ** 53, 5e-324),
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      number,
      text,
      fc.constantFrom(true, false, null),
      fc.array(tie('value')),
      fc.dictionary(text, tie('value')),
    ),
  }));
  const values = sample(value);

  const written = await inPython(
    'canonical_hex',
    values.map((it) => [JSON.stringify(it)]),
  );

  expect(written).toEqual(values.map((it) => Buffer.from(canonicalJson(it)).toString('hex')));
});

it('finds the same quote at the same offsets, and gives it the same hash', async () => {
  const parts = sample(fc.tuple(text, text.filter(Boolean), text));
  const citations = parts.map(([prefix, quote, suffix]) => {
    const startOffset = [...prefix].length;
    const span = { startOffset, endOffset: startOffset + [...quote].length };
    const place = { scope: 's', documentId: 'd', documentVersion: 'v' };
    return [
      prefix + quote + suffix,
      { ...place, ...span, prefix, quote, suffix, quoteSha256: sha256(quote) },
    ];
  });

  expect(await inPython('quote_hash', citations)).toEqual(parts.map(([, quote]) => sha256(quote)));
});

it('judges alike whether Markdown says just what a claim does', async () => {
  const MARKUP = [
    '<b>',
    '![a](b)',
    '[1]',
    '[…]',
    '&amp;',
    '---',
    '1. ',
    '```',
    'www.a.b',
    '~~',
    '：',
  ];
  const words = fc
    .string({ unit: fc.constantFrom(...MARKUP, ...'\\`*_[]()<>#|!+-=:;$@ a中😀'), maxLength: 6 })
    .map((it) => `${it}z`.trim());
  const url = fc.option(
    fc.oneof(
      words.map((it) => `https://docs.example.com/${it}`),
      fc.constant('ftp://a'),
    ),
  );
  const inline = (kind: string, given: string) => [{ kind, text: given }];
  const shapes = [
    (a, b) => [
      `${a}: ${b}`,
      { kind: 'heading', inlines: inline('text', a) },
      { kind: 'paragraph', inlines: inline('code', b) },
    ],
    (a, b) => [
      `${a}\n${b}`,
      {
        kind: 'list',
        start: 9,
        items: [
          [
            { kind: 'paragraph', inlines: inline('text', a) },
            { kind: 'code', language: 'c++', text: b },
          ],
        ],
      },
    ],
    (a, b) => [
      `${a}：${b}`,
      {
        kind: 'warning',
        blocks: [
          { kind: 'paragraph', inlines: inline('text', a) },
          { kind: 'paragraph', inlines: inline('text', b) },
        ],
      },
    ],
    (a, b) => [
      `${a}: ${b}; ${b}`,
      {
        kind: 'table',
        header: [inline('text', b), inline('text', a)],
        rows: [[[], inline('code', b)]],
      },
    ],
  ];
  const forgeries = [
    (it) => it,
    (it) => it.replace('z', 'y'),
    (it) => it.replace('z', '*z*'),
    (it) => `${it} more`,
    (it) => it.replace(/ \|\n\n/, ' | more |\n\n'),
    (it) => it.replace('docs.example.com', 'docs.example.net'),
  ];
  const cases = sample(
    fc.tuple(words, words, url, fc.constantFrom(...shapes), fc.constantFrom(...forgeries)),
  ).map(([a, b, link, shape, forge]) => {
    const [said, ...blocks] = shape(a, b);
    const span = {
      scope: 's',
      documentId: 'd',
      documentVersion: 'v',
      startOffset: 0,
      endOffset: 1,
    };
    const cited = { ...span, quote: 'q', quoteSha256: '', prefix: '', suffix: '', url: link };
    const markers = [
      { kind: 'cut', url: linkOf(cited) },
      { kind: 'source', number: 1, url: linkOf(cited) },
    ];
    const markdown = writeMarkdown([...blocks, { kind: 'paragraph', inlines: markers }]);
    return [forge(markdown), [{ claimId: 'c1', text: said, citations: [cited] }]];
  });
  const verdicts = cases.map(([markdown, claims]) => matchesClaims(markdown, claims));

  const theirs = await inPython('says_only', cases);

  expect(cases.filter((_, at) => theirs[at] !== verdicts[at]).slice(0, 5)).toEqual([]);
  expect(new Set(verdicts)).toEqual(new Set([true, false]));
});
