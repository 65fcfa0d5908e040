import { texts } from '../language';
import { CodeBadge, labelsOf } from './badge';

export const TASK_STATUS_NAMES = texts({
  en: {
    completed: 'Answered',
    no_answer: 'No answer',
    needs_human: 'Needs a person',
    queued: 'Queued',
    running: 'Running',
    failed: 'Failed',
    cancelling: 'Cancelling',
    cancelled: 'Cancelled',
  },
  zh: {
    completed: '已回答',
    no_answer: '没有答案',
    needs_human: '等待审核',
    queued: '排队中',
    running: '进行中',
    failed: '失败',
    cancelling: '正在取消',
    cancelled: '已取消',
  },
});

const TASK_STATUSES = labelsOf(TASK_STATUS_NAMES, {
  completed: 'good',
  needs_human: 'warn',
  failed: 'bad',
});

const VERDICTS = labelsOf(
  texts({
    en: {
      supported: 'Supported',
      contradicted: 'Contradicted',
      not_enough_evidence: 'Not enough evidence',
    },
    zh: { supported: '文档支持', contradicted: '与文档矛盾', not_enough_evidence: '证据不足' },
  }),
  { supported: 'good', contradicted: 'bad' },
);

/** A statement that was checked shows its verdict, since "Answered" would read as "true". */
export function TaskStatus({ status, verdict }: { status: string; verdict?: string | null }) {
  return <CodeBadge code={verdict ?? status} labels={verdict ? VERDICTS : TASK_STATUSES} />;
}
