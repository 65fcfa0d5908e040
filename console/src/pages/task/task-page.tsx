import { useEffect } from 'preact/hooks';
import { confidenceLevelOf, sameSpan, sourcesOf } from '../../../../src/common/answers/index.js';
import { useQuery } from '../../api/use-query';
import { hasEnded, useTaskEvents } from '../../api/use-task-events';
import { useCaller } from '../../caller';
import { textFor } from '../../language';
import { link } from '../../route';
import { Badge } from '../../ui/badge';
import { ConfidenceBadge } from '../../ui/confidence-badge';
import { Empty, Notice, Pending } from '../../ui/notices';
import { TaskStatus } from '../../ui/task-status';
import { Time } from '../../ui/time';
import { languageOf } from '../../ui/formatting';
import { FollowUp } from './follow-up';
import { Progress } from './progress';
import { ReportView } from './report-view';
import { SourcePanel } from './source-panel';
import { Staleness } from './staleness';
import { TaskActions } from './task-actions';
import { TaskFailure } from './task-failure';
import { type Citation, TASK, type Task } from './task.query';
import { t } from './texts';
import { useOpenSource } from './use-open-source';

export function TaskPage({ id }: { id: string }) {
  const query = useQuery(TASK, { taskId: id });
  const task = query.data?.researchTask;
  return (
    <>
      <Pending query={query} />
      {task === null && <Empty>{t.notFound}</Empty>}
      {task && <TaskView task={task} reload={query.reload} />}
    </>
  );
}

function TaskView({ task, reload }: { task: Task; reload: () => void }) {
  const { latest, dropped } = useTaskEvents(task.taskId, task.version, !hasEnded(task));
  const now = latest && latest.version > task.version ? latest : task;
  const caller = useCaller();
  const { report } = task;
  const passages = report ? [...sourcesOf(report.claims), ...report.leads] : [];
  const panel = useOpenSource();
  const source = passages[panel.index ?? -1];
  const open = (citation: Citation) =>
    panel.open(passages.findIndex((each) => sameSpan(each, citation)));
  const unavailable = textFor(t.unavailable, task.result?.availability);

  // Events carry no content. A read also finds out when a stream dropped because the session ended.
  useEffect(() => {
    if (dropped || now.status !== task.status) reload();
  }, [dropped, now.status]);

  return (
    <div class={source ? 'reading with-source' : 'reading'}>
      <article class="stack">
        <h1 class="question" dir="auto" lang={languageOf(task.question)}>
          {task.question}
        </h1>
        <p class="row muted small" role="status">
          <TaskStatus status={task.status} verdict={report?.verdict} />
          {report && <ConfidenceBadge level={confidenceLevelOf(report)} />}
          {task.freshness?.stale && <Badge tone="warn">{t.stale.badge}</Badge>}
          <span>{task.corpora.map(({ scope }) => scope).join(', ')}</span>
          {task.subject !== caller.subject && <span>{t.askedBy(task.subject)}</span>}
          <Time at={task.createdAt} />
          {task.followUpTo && <a href={link('tasks', task.followUpTo)}>{t.earlierQuestion}</a>}
          {task.supersedes && <a href={link('tasks', task.supersedes)}>{t.earlierAnswer}</a>}
          {task.supersededBy && !task.freshness?.stale && (
            <a href={link('tasks', task.supersededBy)}>{t.newerAnswer}</a>
          )}
        </p>
        {dropped && <Notice tone="warn">{t.dropped}</Notice>}
        {!hasEnded(task) && <Progress {...task} status={now.status} stage={now.stage} />}
        <TaskFailure {...task} />
        {unavailable && <Notice tone="warn">{unavailable}</Notice>}
        {task.freshness?.stale && <Staleness {...task} />}
        {report && (
          <ReportView report={report} open={source} onOpen={open}>
            <TaskActions {...task} />
          </ReportView>
        )}
        {hasEnded(task) && !task.result && <TaskActions {...task} />}
        {report && !report.verdict && <FollowUp key={task.taskId} taskId={task.taskId} />}
        {hasEnded(task) && (
          <p>
            <a href={link('ask')}>{t.askAnother}</a>
          </p>
        )}
      </article>
      {source && <SourcePanel key={panel.index} citation={source} onClose={panel.close} />}
    </div>
  );
}
