import { texts } from '../../language';

export const t = texts({
  en: {
    title: 'Ask your documents',
    intro: 'Every claim comes with a checked quotation, or you are told that there is no answer.',
    noDocuments: 'There are no documents to ask yet.',
    addSome: 'Add some',
    question: { label: 'Question', placeholder: 'Ask a question…', submit: 'Ask' },
    statement: { label: 'Statement', placeholder: 'State something to check…', submit: 'Check' },
    checkInstead: 'Check a statement instead',
    searchIn: 'Search in',
    chooseScopes: (most: number) => `Choose from 1 to ${most} scopes.`,
  },
  zh: {
    title: '向文档提问',
    intro: '每条结论都附有经过核对的引文；找不到答案时，会如实告诉你。',
    noDocuments: '还没有可供提问的文档。',
    addSome: '去添加',
    question: { label: '问题', placeholder: '输入问题…', submit: '提问' },
    statement: { label: '陈述', placeholder: '输入要核查的陈述…', submit: '核查' },
    checkInstead: '改为核查一条陈述',
    searchIn: '搜索范围',
    chooseScopes: (most) => `请选择 1 到 ${most} 个范围。`,
  },
});
