import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { allCommands } from '../test/support/commands.js';

const commands = await allCommands();
const MANUAL = readdirSync('docs', { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.md'))
  .map((name) => join('docs', name));
const PAGES = ['README.md', 'CONTRIBUTING.md', 'CHANGELOG.md', ...MANUAL];
const MAX_WORDS = 36_000;

const proseOf = (page: string) => readFileSync(page, 'utf8').replace(/^ *```[^]*?^ *```/gm, '');

function linksIn(page: string): string[] {
  const outsideCode = proseOf(page).replace(/`[^`\n]+`/g, '');
  return [...outsideCode.matchAll(/\]\((?!https?:)([^)\s]+)\)/g)].map(([, link = '']) => link);
}

/** The anchors that GitHub gives the page's headings. */
function anchorsIn(page: string): string[] {
  return [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, title = '']) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

function resolves(page: string, link: string): boolean {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(page), path) : page;
  return existsSync(target) && (!anchor || anchorsIn(target).includes(anchor));
}

/** What follows each `footnote` that starts a line of a sample, a code span or a substitution. */
function invocationsIn(page: string): string[] {
  const matches = readFileSync(page, 'utf8').matchAll(/(?:^|^\$ |[`(])footnote ([a-z][^`)#\n]*)/gm);
  return [...matches].map(([, invocation = '']) => invocation);
}

/** A group alone stands for all of its commands, and so does one with `a\|b` after it. */
function isKnown(invocation: string): boolean {
  const [first, second = ''] = invocation.split(' ');
  const isWord = /^[a-z][a-z-]*$/.test(second);
  const named = Object.entries(commands).filter(([name]) => {
    const [group, command] = name.split(' ');
    return group === first && (!command || !isWord || command === second);
  });
  const flags = named.flatMap(([, { options }]) => options.map(({ long }) => long));
  const used = invocation.match(/--[a-z-]+/g) ?? [];
  return named.length > 0 && used.every((flag) => flags.includes(flag));
}

describe('the manual', () => {
  it('links only to files and headings that exist', () => {
    const broken = PAGES.flatMap((page) =>
      linksIn(page)
        .filter((link) => !resolves(page, link))
        .map((link) => `${page}: ${link}`),
    );

    expect(broken).toEqual([]);
  });

  it('shows only commands and flags that exist', () => {
    const invocations = PAGES.flatMap(invocationsIn);

    expect(invocations).toContain('vault init');
    expect(invocations.filter((invocation) => !isKnown(invocation))).toEqual([]);
  });

  it('stays short enough to read', () => {
    const words = MANUAL.flatMap((page) => readFileSync(page, 'utf8').match(/\S+/g));

    expect(words.length).toBeLessThan(MAX_WORDS);
  });

  it('has a test that follows the tutorial and each guide', () => {
    const tests = readdirSync('test/full').map((name) => readFileSync(`test/full/${name}`, 'utf8'));
    const untested = MANUAL.filter((page) => /tutorial|guides/.test(page)).filter(
      (page) => !tests.some((test) => test.includes(`.follow('${page}'`)),
    );

    expect(untested).toEqual([]);
  });

  it('lists every page in the README', () => {
    const listed = ['README.md', ...linksIn('README.md')];

    expect(PAGES.filter((page) => !listed.includes(page))).toEqual([]);
  });
});
