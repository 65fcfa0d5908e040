import fc from 'fast-check';
import { plainBlocksOf } from './blocks-of.js';
import { confidenceLevelOf } from './confidence.js';
import { readMarkdown } from './read-markdown.js';
import { matchesClaims } from './matches-claims.js';
import { writeMarkdown } from './write-markdown.js';

const claim = (text: string, url: string | null = null, startOffset = 0) => ({
  text,
  citations: [
    { scope: 's', documentId: 'a.md', documentVersion: 'v', startOffset, endOffset: 99, url },
  ],
});
const MARKUP = ['<b>', '![a](b)', '[1]', '[x]: y', '&amp;', '---', '1. ', '```', 'www.a.b', '\n'];
const text = fc
  .array(fc.constantFrom(...MARKUP, ...'\\`*_[]()<>#|~!+-=:; a中'), { maxLength: 12 })
  .map((pieces) => pieces.join(''))
  .filter((each) => each.trim() !== '');

describe('any text', () => {
  it('is read back from a paragraph or a cell as the same text', () => {
    fc.assert(
      fc.property(text, (given) => {
        const inlines = [{ kind: 'text' as const, text: given.replace(/\s+/g, ' ').trim() }];
        const blocks = [
          { kind: 'paragraph' as const, inlines },
          { kind: 'table' as const, header: [inlines, []], rows: [[[], inlines]] },
        ];
        expect(readMarkdown(writeMarkdown(blocks))).toEqual(blocks);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });

  it('stays inside its code block, even in a list', () => {
    fc.assert(
      fc.property(text, (given) => {
        const code = { kind: 'code' as const, language: 'sh', text: `a\n${given}z` };
        const read = readMarkdown(writeMarkdown([{ kind: 'list', start: 9, items: [[code]] }]));
        const kept = expect.stringMatching(/^a\n[^]*z$/);
        expect(read).toEqual([{ kind: 'list', start: 9, items: [[{ ...code, text: kept }]] }]);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('can be written so that it says only its claims, whatever their address', () => {
    fc.assert(
      fc.property(text, text, text, (one, other, path) => {
        const claims = [claim(one, `https://docs.example/${path}`), claim(other, path, 1)];
        expect(matchesClaims(writeMarkdown(plainBlocksOf(claims)), claims)).toBe(true);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe('matchesClaims', () => {
  const claims = [claim('Do not set x != 1.', 'https://docs.example/a')];
  const marker = '[\\[1\\]](<https://docs.example/a>)';

  it('allows layout', () => {
    expect(matchesClaims(`> Do not set \`x != 1\`. ${marker}`, claims)).toBe(true);
  });

  it.each([
    ['a word less', `Do set x != 1. ${marker}`],
    ['a sign less', `Do not set x = 1. ${marker}`],
    ['the end left off', `Do not set x ${marker}`],
    ['a block of no claim', `Do not set x != 1. ${marker}\n\nOr do.`],
    ['no marker', 'Do not set x != 1.'],
    ['a link elsewhere', 'Do not set x != 1. [\\[1\\]](<https://other.example/>)'],
    [
      'a cut that leads elsewhere',
      `Do not set x != 1. [\\[…\\]](<https://other.example/>) ${marker}`,
    ],
    ['a word struck out', `Do ~~not~~ set x != 1. ${marker}`],
    ['an image', `Do not set x != 1. ![](https://other.example/) ${marker}`],
  ])('refuses %s', (_, markdown) => {
    expect(matchesClaims(markdown, claims)).toBe(false);
  });
});

it.each([
  [{ confidence: 0.8 }, 'confident'],
  [{ confidence: 0.5 }, 'likely'],
  [{ confidence: 0.49 }, 'closest_match'],
  [{ confidence: 0.9, confidenceLevel: 'likely' }, 'likely'],
  [{ confidence: 0.9, verdict: 'supported' }, null],
  [{ confidence: 0.9, status: 'no_answer' }, null],
])('words the confidence of %j as %s', (report, level) => {
  expect(confidenceLevelOf({ status: 'answered', ...report })).toBe(level);
});
