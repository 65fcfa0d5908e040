import fc from 'fast-check';

const SECTIONS_PER_PAGE = 10;
const SYLLABLES = 'ba ce di fo gu ha je ki lo mu na pe qui ro su ta ve wi xo zu'.split(' ');
const WORDS_PER_SECTION = 120;
const DRAWS = 100_003;

/** Ranks that fall off as those of real words do, up to 100,000. */
const RANKS = fc
  .sample(fc.noBias(fc.nat(1_000_000)), { seed: 1, numRuns: DRAWS })
  .map((draw) => Math.floor(100_000 ** (draw / 1_000_000)));

function wordOf(rank: number): string {
  return rank.toString(20).replace(/./g, (digit) => SYLLABLES[parseInt(digit, 20)] ?? '');
}

/** One chunk of about 900 bytes, with the markup that a manual has. */
function section(number: number): string {
  // Each section steps through the draws at its own pace, so no two are alike.
  let drawn = number * WORDS_PER_SECTION;
  const words = (count: number) =>
    Array.from({ length: count }, () => wordOf(RANKS[(drawn += number + 1) % DRAWS] ?? 0)).join(
      ' ',
    );
  const sentence = () => `The ${words(7)} \`${words(1)}\` is ${words(6)}.`;
  const details = [
    `- ${sentence()}\n- **${words(2)}** ${words(9)}.`,
    `| Name | Value |\n| --- | --- |\n| ${words(3)} | ${words(9)} |\n| ${words(3)} | ${words(9)} |`,
    `\`\`\`sh\n${words(12)}\n${words(12)}\n\`\`\``,
  ];
  return [
    `## ${words(3)}`,
    `${sentence()} ${sentence()} ${sentence()}`,
    `${sentence()} ${sentence()} See [${words(2)}](https://example.com/${number}).`,
    details[number % details.length],
  ].join('\n\n');
}

/** Markdown pages by path, the same on every run. */
export function madeUpManual(chunks: number): Record<string, string> {
  const pages = Array.from({ length: chunks / SECTIONS_PER_PAGE }, (_, page) => {
    const sections = Array.from({ length: SECTIONS_PER_PAGE }, (__, place) =>
      section(page * SECTIONS_PER_PAGE + place),
    );
    return [`part-${Math.floor(page / 100)}/page-${page}.md`, sections.join('\n\n')] as const;
  });
  return Object.fromEntries(pages);
}
