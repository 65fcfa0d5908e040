import { Database } from '../../../common/database/index.js';
import { isVisitor, type Principal } from '../../auth/index.js';
import { AdmissionQuota, type Quota } from '../../tasks/index.js';
import { VisitorTokensService } from '../visitor-tokens.service.js';
import { spendBudget } from './daily-budget.js';
import { type WindowLimit, WindowRateLimiter } from './window-rate-limiter.js';

/**
 * Applies a widget's question limits at admission. The narrower limits come first, so that a
 * refused visitor uses none of the shared ones.
 */
@AdmissionQuota()
export class VisitorQuota implements Quota {
  constructor(
    private readonly db: Database,
    private readonly tokens: VisitorTokensService,
    private readonly limiter: WindowRateLimiter,
  ) {}

  async countTry(caller: Principal): Promise<void> {
    if (!isVisitor(caller)) return;
    const { widget, address } = this.tokens.visitOf(caller);
    const { visitorPerMinute, addressPerMinute } = widget.limits;
    await this.limiter.count(
      caller.subject,
      questionLimit('One visitor', visitorPerMinute, 'minute'),
    );
    await this.limiter.count(address, questionLimit('One address', addressPerMinute, 'minute'));
  }

  /**
   * Counts only accepted questions, so that a flood from elsewhere does not use up an address's
   * daily limit.
   */
  async charge(caller: Principal): Promise<void> {
    if (!isVisitor(caller)) return;
    const { widget, address } = this.tokens.visitOf(caller);
    const addressLimit = questionLimit('One address', widget.limits.addressPerDay, 'day');
    const widgetLimit = questionLimit('This widget', widget.limits.widgetPerMinute, 'minute');
    await this.limiter.countUnlessRefused(address, addressLimit, () =>
      this.limiter.countUnlessRefused(widget.widgetId, widgetLimit, () =>
        this.db.statement((tx) => spendBudget(tx, widget)),
      ),
    );
  }
}

function questionLimit(who: string, limit: number, period: WindowLimit['period']): WindowLimit {
  return { who, what: 'questions', limit, period };
}
