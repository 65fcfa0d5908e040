import { Problem } from '../../../common/problem.js';
import { isVisitor, type Principal } from '../../auth/index.js';
import { AdmissionThrottle } from '../../tasks/index.js';

const MAX_WAITING = 20;
const RETRY_AFTER_SECONDS = 5;

/** Nobody waits in a page for a longer queue, and its late answers would burn the error budget. */
@AdmissionThrottle()
export class WidgetBacklog {
  refusal(caller: Principal, waiting: number): Problem | undefined {
    if (!isVisitor(caller) || waiting < MAX_WAITING) return undefined;
    const detail = `This widget has ${MAX_WAITING} questions waiting. Send the same request again after Retry-After.`;
    return Problem.tooMany('BACKLOG_FULL', detail, RETRY_AFTER_SECONDS);
  }
}
