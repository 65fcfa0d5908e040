import { download } from '../../api/download';
import { useAction } from '../../api/use-action';
import { useCaller } from '../../caller';
import { CopyButton } from '../../ui/copy-button';
import { Failure } from '../../ui/notices';
import { Feedback } from './feedback';
import type { Task } from './task.query';
import { t } from './texts';

/** What can be done with a task that has ended. */
export function TaskActions(task: Task) {
  const { taskId, report } = task;
  const isOwn = useCaller().subject === task.subject;
  const evidence = useAction(() =>
    download(`v1/research-tasks/${taskId}/evidence`, `${taskId}.zip`),
  );
  return (
    <div class="row spread actions">
      <div>
        {report?.answer && <CopyButton text={report.answer} label={t.copyAnswer} />}
        <button
          class="quiet"
          title={t.evidenceIs}
          disabled={evidence.busy}
          onClick={() => evidence.run()}
        >
          {t.downloadEvidence}
        </button>
      </div>
      {report && isOwn && <Feedback {...task} />}
      <Failure error={evidence.error} />
    </div>
  );
}
