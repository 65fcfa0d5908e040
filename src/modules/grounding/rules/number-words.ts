const ONES =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen';
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety';

const DIGITS = new Map<string, number>([
  ...ONES.split(' ').map((word, value) => [word, value] as const),
  ...TENS.split(' ').map((word, index) => [word, 20 + 10 * index] as const),
  ...[...'零一二三四五六七八九'].map((numeral, value) => [numeral, value] as const),
  ['〇', 0],
  ['两', 2],
]);

const SCALES = new Map(
  Object.entries({
    dozen: 12,
    hundred: 100,
    thousand: 1e3,
    million: 1e6,
    billion: 1e9,
    trillion: 1e12,
    十: 10,
    百: 100,
    千: 1e3,
    万: 1e4,
    亿: 1e8,
  }),
);

export const scaleNamed = (word: string): number | undefined => SCALES.get(word);

/** The number that `words` spell from `start` on, in either language, and the index after it. */
export function readNumberWords(
  words: readonly string[],
  start: number,
): { amount: number; end: number } | undefined {
  let [total, group, digit, end] = [0, 0, undefined as number | undefined, start];
  for (; end < words.length; end++) {
    const word = words[end] ?? '';
    const [value, scale] = [DIGITS.get(word), SCALES.get(word)];
    if (value !== undefined) {
      const followsTens = digit !== undefined && digit >= 20 && digit % 10 === 0 && value < 10;
      if (digit && !followsTens) break;
      digit = (digit ?? 0) + value;
    } else if (scale === undefined) {
      const joins =
        word === 'and' && end > start && digit === undefined && DIGITS.has(words[end + 1] ?? '');
      if (!joins) break;
    } else if (scale > 1e3 || word === 'thousand') {
      total += (group + (digit ?? 0) || 1) * scale;
      [group, digit] = [0, undefined];
    } else {
      group += (digit || 1) * scale;
      digit = undefined;
    }
  }
  return end > start ? { amount: total + group + (digit ?? 0), end } : undefined;
}
