import { limitationsOf } from './limitations';

const report = {
  degradations: ['PLANNER_UNAVAILABLE', 'BUDGET_SPENT'],
  limitations: [
    'The model could not be reached.',
    'The budget is spent.',
    'The sources disagree: a.md and b.md say different things. Both are shown.',
    'This answer is from v3. It may differ for v1 and v2. Name a version in the question, or filter by its label.',
    'Something new.',
  ],
};

it('words limitations in Chinese with the names that they hold, and keeps an unknown one', () => {
  expect(limitationsOf(report, 'zh')).toEqual([
    { lang: 'zh-Hans', text: '部分功能暂时受限，答案可能不够完整。' },
    { lang: 'zh-Hans', text: 'a.md 与 b.md 的说法不一致，两者均已列出。' },
    { lang: 'zh-Hans', text: '此答案来自 v3，v1、v2 可能有所不同。可在问题中指明。' },
    { lang: 'en', text: 'Something new.' },
  ]);
});

it('leaves them as they are in English', () => {
  expect(limitationsOf(report, 'en').map(({ text }) => text)).toEqual(report.limitations);
});
