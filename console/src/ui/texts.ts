import { texts } from '../language';

export const t = texts({
  en: {
    loading: 'Loading…',
    tryingAgain: 'Trying again…',
    previous: 'Previous',
    next: 'Next',
    moreOfList: 'More of this list',
    noMore: 'There are no more.',
    showMore: 'Show more of the document',
    openPdf: (page?: number | null) => (page ? `Open the PDF at page ${page}` : 'Open the PDF'),
    saveOriginal: 'Download the file',
    copy: 'Copy',
    copied: 'Copied',
    copyFailed: 'Not copied',
  },
  zh: {
    loading: '正在加载…',
    tryingAgain: '正在重试…',
    previous: '上一页',
    next: '下一页',
    moreOfList: '翻页',
    noMore: '没有更多了。',
    showMore: '显示更多内容',
    openPdf: (page) => (page ? `打开 PDF 第 ${page} 页` : '打开 PDF'),
    saveOriginal: '下载文件',
    copy: '复制',
    copied: '已复制',
    copyFailed: '复制失败',
  },
});
