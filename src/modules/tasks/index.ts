export { etagOf, versionsIn } from './api/task-headers.js';
export { CreateResearchTaskInput, IsQuestion } from './api/task.inputs.js';
export { FeedbackView, REPORT_LOOKUP, ScopeVersionView, TaskView } from './api/task.views.js';
export type { RunRecord, RunRow, TraceEntry } from './entities/run.entity.js';
export type { TaskEvent } from './entities/task-event.entity.js';
export type { Purpose, Task } from './entities/task.entity.js';
export { documentsShownTo, latestTasks, trafficOfRelease } from './live-traffic.js';
export { planTransition, type PlannedTransition } from './planned-transition.js';
export { wasAnsweredAgain } from './successors.js';
export { TaskSubscriptions } from './streams/task-subscriptions.service.js';
export { TaskWatch } from './streams/task-watch.js';
export { AdmissionQuota, AdmissionThrottle, type Quota } from './submission/admission.js';
export { TaskSubmission } from './submission/task-submission.service.js';
export { TaskCancellation } from './task-cancellation.service.js';
export { eraseFeedbackComments, type Rating, RATINGS, saveFeedback } from './task-feedback.js';
export { type RawEvent, readHistories, type TaskHistory } from './task-history.js';
export { runHoldsLease, TaskLeases } from './task-leases.js';
export { taskUrl } from './task-events.js';
export { TaskPresenter } from './task-presenter.js';
export { TaskQueries, visibleTo } from './task-queries.service.js';
export { holdAgainstRemoval, removeEndedTasks } from './task-removal.js';
export type { TaskRequest } from './task-request.js';
export { TaskRows, taskWithId } from './task-rows.js';
export type { TaskScript } from './task-script.js';
export {
  allows,
  holdsLease,
  isSettled,
  isTerminal,
  LEASE_EXPIRED,
  type Transition,
  type Stage,
  type TaskStatus,
} from './task-state-machine.js';
export {
  askedWithin,
  ENDED_TASKS,
  isLiveTask,
  LASTING_REPORTS,
  QUESTIONS,
  REPORT_HASHES,
  TASK_PROGRESS,
  TASK_REQUESTS,
  UNFINISHED_TASKS,
} from './task-subqueries.js';
export { RUN_EVALUATION_TASK, RUN_TASK, type RunRequest, TASK_SETTLED } from './task-topics.js';
export { type TransitionOptions, TaskTransitions, WaitObserver } from './task-transitions.js';
export { TasksModule } from './tasks.module.js';
