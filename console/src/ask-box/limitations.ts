import type { Report } from '../../../src/client/index.js';

const DEGRADED = '部分功能暂时受限，答案可能不够完整。';

/** A report has its limitations only as English sentences, so they are known by their wording. */
const IN_CHINESE: [RegExp, string][] = [
  [/^A (claim|quote) was (dropped|left out).*/s, '已略去文档中找不到依据的内容。'],
  [/^A claim was narrowed.*/s, '有一处表述未通过核对，已改用原文。'],
  [
    /^The sources disagree: (.+) and (.+) say different.*/s,
    '$1 与 $2 的说法不一致，两者均已列出。',
  ],
  [
    /^This answer is from (.+)\. It may differ for (.+)\. Name a .*/s,
    '此答案来自 $1，$2 可能有所不同。可在问题中指明。',
  ],
  [/^This answer quotes (.+), which differ.*/s, '此答案引用了 $1，它们的内容不同。'],
  [/^OCR read.*/s, '有引文由 OCR 识别，请对照原件核对数字和名称。'],
];

/** Translates a report's limitations. An unknown one stays in English, so that it still warns. */
export function limitationsOf(
  { limitations, degradations }: Pick<Report, 'limitations' | 'degradations'>,
  language: 'en' | 'zh',
): { text: string; lang: string }[] {
  if (language === 'en') return limitations.map((text) => ({ text, lang: 'en' }));
  const worded = limitations.map((sentence, at) => {
    // The sentences for the degradations come first.
    if (at < degradations.length) return DEGRADED;
    const known = IN_CHINESE.find(([pattern]) => pattern.test(sentence));
    return known ? sentence.replace(...known).replace(/,? and /g, '、') : sentence;
  });
  return [...new Set(worded)].map((text) => ({
    text,
    lang: limitations.includes(text) ? 'en' : 'zh-Hans',
  }));
}
