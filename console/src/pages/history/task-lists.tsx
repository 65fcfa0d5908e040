import type { ComponentChildren } from 'preact';
import { graphql } from '../../api/graphql';
import { usePages } from '../../api/use-pages';
import { link } from '../../route';
import { Badge } from '../../ui/badge';
import { ConfidenceBadge } from '../../ui/confidence-badge';
import { PagedList } from '../../ui/paged-list';
import { TaskStatus } from '../../ui/task-status';
import { Time, timeOf } from '../../ui/time';
import { languageOf } from '../../ui/formatting';
import { t } from './texts';

const REFRESH_MS = 15_000;

const TASKS = graphql(`
  query History($status: String, $format: String, $search: String, $cursor: String) {
    page: researchTasks(status: $status, format: $format, search: $search, cursor: $cursor) {
      items {
        taskId
        question
        status
        subject
        createdAt
        supersededBy
        feedback {
          rating
        }
        result {
          answer
          confidenceLevel
          availability
        }
        report {
          verdict
        }
        freshness {
          stale
        }
      }
      nextCursor
    }
  }
`);

const STALE = graphql(`
  query StaleReports($cursor: String) {
    page: staleReports(cursor: $cursor) {
      items {
        taskId
        question
        subject
        staleSince
      }
      nextCursor
    }
  }
`);

export function TaskList({
  search,
  ...filter
}: {
  search: string;
  status?: string;
  format?: string;
}) {
  return (
    <PagedList
      pages={usePages(TASKS, { ...filter, search: search || undefined }, REFRESH_MS)}
      empty={search ? t.noMatch : t.empty}
    >
      {(task) => (
        <Entry key={task.taskId} {...task} answer={task.result?.answer}>
          <TaskStatus status={task.status} verdict={task.report?.verdict} />
          <ConfidenceBadge level={task.result?.confidenceLevel} />
          {task.freshness?.stale && <Badge tone="warn">{t.stale}</Badge>}
          {task.result?.availability === 'withdrawn' && <Badge tone="warn">{t.withdrawn}</Badge>}
          {task.supersededBy && <Badge>{t.renewed}</Badge>}
          {task.feedback?.rating === 'unhelpful' && <Badge tone="bad">{t.unhelpful}</Badge>}
          <span>{task.subject}</span>
          <Time at={task.createdAt} />
        </Entry>
      )}
    </PagedList>
  );
}

export function StaleList() {
  return (
    <PagedList pages={usePages(STALE, {}, REFRESH_MS)} empty={t.noneStale}>
      {(report) => (
        <Entry key={report.taskId} {...report}>
          <Badge tone="warn">{t.stale}</Badge>
          <span>{report.subject}</span>
          <span>{t.since(timeOf(report.staleSince))}</span>
        </Entry>
      )}
    </PagedList>
  );
}

interface EntryProps {
  taskId: string;
  question: string;
  answer?: string | null;
  children: ComponentChildren;
}

function Entry({ taskId, question, answer, children }: EntryProps) {
  return (
    <li>
      <a class="entry" href={link('tasks', taskId)}>
        <strong class="clamped" dir="auto" lang={languageOf(question)}>
          {question}
        </strong>
        {answer && (
          <span class="clamped" dir="auto" lang={languageOf(answer)}>
            {answer}
          </span>
        )}
        <span class="row muted small">{children}</span>
      </a>
    </li>
  );
}
