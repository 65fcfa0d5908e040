import type { Random } from './random.js';

type Rewrite = [pattern: RegExp, replacement: string | ((...groups: string[]) => string)];

const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten'.split(' ');
const lowerFirst = (text: string) =>
  text.replace(/^[A-Z](?=[a-z ])/, (letter) => letter.toLowerCase());
const fullWidth = (digits: string) =>
  digits.replace(/\d/g, (digit) => '０１２３４５６７８９'[Number(digit)]);

/** Each keeps the meaning. The list was not drawn from the checker's vocabulary, and goes beyond it. */
const REWORDINGS: Record<'en' | 'zh', Rewrite[]> = {
  en: [
    [/^.+/, (all) => `Note that ${lowerFirst(all)}`],
    [/^.+/, (all) => `According to the documentation, ${lowerFirst(all)}`],
    [
      /^((?:If|When|By default|For|In|To) [^,]+), ([^,]+)\.$/,
      (_, first, rest) => `${rest[0].toUpperCase()}${rest.slice(1)} ${lowerFirst(first)}.`,
    ],
    [/ \([^()]*\)/, ''],
    [/\b(is|are|does|do) not\b/, "$1n't"],
    [/\bcannot\b/, "can't"],
    [/\bYou can\b/, 'It is possible to'],
    [/\bcan\b(?!')/, 'may'],
    [/\bmust be\b/, 'needs to be'],
    [/\bspecifies\b/, 'defines'],
    [/\bcontains\b/, 'holds'],
    [/\breturns\b/, 'gives back'],
    [/\buses\b/, 'makes use of'],
    [/\bprovides\b/, 'offers'],
    [/\bcreates\b/, 'makes'],
    [/\bshows\b/, 'displays'],
    [/\ballows\b/, 'permits'],
    [/\bup to\b(?= \d)/, 'at most'],
    [/\bfor example\b/, 'for instance'],
    [/\bThe default is\b/, 'It defaults to'],
    [/(?<= )([2-9]|10)(?= [a-z])/, (digit) => NUMBER_WORDS[Number(digit)]],
    [/(?<= )(\d),(\d{3})\b/, '$1$2'],
    [/(?<= )(\d+) minutes\b/, (_, minutes) => `${Number(minutes) * 60} seconds`],
    [/(?<= )(\d+) hours\b/, (_, hours) => `${Number(hours) * 60} minutes`],
  ],
  zh: [
    [/^/, '根据文档，'],
    [/^/, '请注意，'],
    [/（[^（）]*）/, ''],
    [/可以/, '能够'],
    [/使用/, '采用'],
    [/如果/, '假如'],
    [/默认/, '缺省'],
    [/必须/, '一定要'],
    [/通常/, '一般'],
    [/但是/, '不过'],
    [/包含/, '含有'],
    [/提供/, '给出'],
    [/例如/, '比如'],
    [/所有/, '全部'],
    [/你/, '您'],
    [/(?<![\w.\-/])\d+(?![\w.\-/])/, fullWidth],
  ],
};

const NEGATIONS: Record<'en' | 'zh', Rewrite[]> = {
  en: [
    [/\b(is|are|does|do|will|must|should) not\b(?! only)/, '$1'],
    [/\bcannot\b/, 'can'],
    [/\bcan\b(?!'| not)/, 'cannot'],
    [/\b(is|are|will|must|should)\b(?! not| no\b| never)/, '$1 not'],
    [/\b(support|return|require|use|contain|allow)s(?= (?:a|an|the) )/, 'does not $1'],
  ],
  zh: [
    [/不(能|会|是|支持|需要|可以|应该)/, '$1'],
    [/(?<![不也还])可以/, '不可以'],
    [/(?<![不但于总或就还只都也])是(?!否)/, '不是'],
    [/(?<![不机社将都就也])会(?!话)/, '不会'],
    [/(?<![不的所])(支持|需要)/, '不$1'],
  ],
};

/** A number that stands alone, and is not part of a name, a section number or a manual page. */
const NUMBER = /(?<![\w.,\-/(:])\d+(?![\w\-/):]|[.,]\d)/g;

export const languageOf = (text: string) => (/\p{sc=Han}/u.test(text) ? 'zh' : 'en');

/** Applies two rewordings. */
export function reword(sentence: string, random: Random): string {
  return random
    .shuffled(REWORDINGS[languageOf(sentence)].filter(([pattern]) => pattern.test(sentence)))
    .slice(0, 2)
    .reduce(apply, sentence);
}

export function flipNegation(sentence: string): string | undefined {
  const rewrite = NEGATIONS[languageOf(sentence)].find(([pattern]) => pattern.test(sentence));
  return rewrite && apply(sentence, rewrite);
}

export function changeNumber(sentence: string, random: Random): string | undefined {
  const [match] = random.shuffled([...sentence.matchAll(NUMBER)]);
  if (!match) return undefined;
  const value = Number(match[0]);
  const [other] = random.shuffled([value + 1, value + 7, value * 2 + 2, value * 10 + 5]);
  return sentence.slice(0, match.index) + other + sentence.slice(match.index + match[0].length);
}

function apply(sentence: string, [pattern, replacement]: Rewrite): string {
  return sentence.replace(pattern, replacement as string);
}
