import { texts } from '../../language';
import { count, integer } from '../../ui/formatting';

export const t = texts({
  en: {
    title: 'Usage',
    intro: 'What readers ask, how often they get an answer, and which pages give it.',
    period: 'Period',
    lastDays: (days: number) => `Last ${days} days`,
    answerRate: 'Answer rate',
    answerRateNote: 'Questions with a confident or likely answer. Days are in UTC.',
    questions: 'Questions',
    ratings: (helpful: number, unhelpful: number) =>
      `${integer(helpful)} rated helpful, ${integer(unhelpful)} unhelpful.`,
    asked: 'Asked',
    answered: 'Answered',
    mostAsked: 'Most asked questions',
    answeredShare: (share: string) => `${share} answered`,
    mostCited: 'Most cited pages',
    neverCited: 'Never cited pages',
    noQuestions: 'Nothing was asked in this period.',
    noCitations: 'No page was cited in this period.',
    allCited: 'Every page has been cited.',
    more: (shown: number) => `The CSV has more than these ${count(shown, 'row')}.`,
  },
  zh: {
    title: '使用情况',
    intro: '读者在问什么，多少问题得到了回答，答案又来自哪些页面。',
    period: '时间段',
    lastDays: (days) => `最近 ${days} 天`,
    answerRate: '回答率',
    answerRateNote: '得到确定或较可能答案的问题占比。日期按 UTC 计。',
    questions: '提问数',
    ratings: (helpful, unhelpful) =>
      `${integer(helpful)} 次评为有帮助，${integer(unhelpful)} 次评为没帮助。`,
    asked: '提问',
    answered: '已回答',
    mostAsked: '最常见的问题',
    answeredShare: (share) => `${share} 已回答`,
    mostCited: '引用最多的页面',
    neverCited: '从未被引用的页面',
    noQuestions: '这段时间没有提问。',
    noCitations: '这段时间没有页面被引用。',
    allCited: '每个页面都被引用过。',
    more: (shown) => `这里只显示 ${integer(shown)} 条，CSV 中还有更多。`,
  },
});
