import { texts } from '../language';

export const t = texts({
  en: {
    title: 'Get started',
    hide: 'Hide',
    done: 'Done',
    next: 'Next step',
    upload: 'Or upload files',
    steps: {
      add: {
        title: 'Add your documentation',
        text: 'Footnote keeps in step with a git repository, a website or a bucket.',
        action: 'Add a source',
      },
      ask: {
        title: 'Get a first answer',
        text: 'Ask something that your readers would. Each answer quotes its sources.',
        action: 'Try a question',
      },
      embed: {
        title: 'Put it on your site',
        text: 'One script tag gives your readers an ask box.',
        action: 'Get the script tag',
      },
    },
  },
  zh: {
    title: '开始使用',
    hide: '隐藏',
    done: '已完成',
    next: '下一步',
    upload: '或上传文件',
    steps: {
      add: {
        title: '添加你的文档',
        text: '指定一个 git 仓库、网站或存储桶，Footnote 会与它保持同步。',
        action: '添加数据源',
      },
      ask: {
        title: '获得第一个答案',
        text: '问一个读者会问的问题。每个答案都会引用来源。',
        action: '试着提问',
      },
      embed: {
        title: '放到你的网站上',
        text: '只需一个 script 标签，读者就有了问答框。',
        action: '获取 script 标签',
      },
    },
  },
});
