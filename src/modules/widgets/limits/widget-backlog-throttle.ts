import { Problem } from '../../../common/problem.js';
import { isVisitor, type Principal } from '../../auth/index.js';
import { AdmissionThrottle } from '../../tasks/index.js';

const MAX_WAITING = 20;
const RETRY_AFTER_SECONDS = 5;

/**
 * Refuses visitors' questions while their widget has many queued. Nobody would wait in a page for
 * those answers, and their lateness would burn the error budget.
 */
@AdmissionThrottle()
export class WidgetBacklogThrottle {
  refusal(caller: Principal, waiting: number): Problem | undefined {
    if (!isVisitor(caller) || waiting < MAX_WAITING) return undefined;
    const detail = `This widget has ${MAX_WAITING} questions waiting. Send the same request again after Retry-After.`;
    return Problem.tooMany('BACKLOG_FULL', detail, RETRY_AFTER_SECONDS);
  }
}
