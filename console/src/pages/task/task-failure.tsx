import { graphql } from '../../api/graphql';
import { useQuery } from '../../api/use-query';
import { describeCode } from '../../ui/describe-failure';
import { Notice } from '../../ui/notices';
import { Quoted } from '../../ui/quoted';
import type { Task } from './task.query';

const REJECTION = graphql(`
  query Rejection($taskId: ID!) {
    rejection(taskId: $taskId) {
      comment
    }
  }
`);

export function TaskFailure({ taskId, error }: Task) {
  if (!error) return null;
  return (
    <Notice tone="bad">
      {describeCode(error)}
      {error.code === 'REJECTED_BY_REVIEWER' && <ReviewersComment taskId={taskId} />}
    </Notice>
  );
}

function ReviewersComment({ taskId }: { taskId: string }) {
  return <Quoted text={useQuery(REJECTION, { taskId }).data?.rejection.comment} />;
}
