import { Database } from '../../../common/database/index.js';
import { isVisitor, type Principal } from '../../auth/index.js';
import { AdmissionQuota, type Quota } from '../../tasks/index.js';
import { VisitorTokens } from '../visitor-tokens.service.js';
import { spendBudget } from './daily-budget.js';
import { type Allowance, WindowCounters } from './window-counters.js';

/** The narrower limits come first, so that a visitor whom they refuse uses up nothing of the others'. */
@AdmissionQuota()
export class VisitorQuota implements Quota {
  constructor(
    private readonly db: Database,
    private readonly tokens: VisitorTokens,
    private readonly counters: WindowCounters,
  ) {}

  async countTry(caller: Principal): Promise<void> {
    if (!isVisitor(caller)) return;
    const { widget, address } = this.tokens.visitOf(caller);
    const { visitorPerMinute, addressPerMinute } = widget.limits;
    await this.counters.count(caller.subject, questions('One visitor', visitorPerMinute, 'minute'));
    await this.counters.count(address, questions('One address', addressPerMinute, 'minute'));
  }

  /** Only a question that is taken counts here, so another's flood costs an address none of its day. */
  async charge(caller: Principal): Promise<void> {
    if (!isVisitor(caller)) return;
    const { widget, address } = this.tokens.visitOf(caller);
    const ofAddress = questions('One address', widget.limits.addressPerDay, 'day');
    const ofWidget = questions('This widget', widget.limits.widgetPerMinute, 'minute');
    await this.counters.countUnlessRefused(address, ofAddress, () =>
      this.counters.countUnlessRefused(widget.widgetId, ofWidget, () =>
        this.db.statement((tx) => spendBudget(tx, widget)),
      ),
    );
  }
}

function questions(who: string, limit: number, period: Allowance['period']): Allowance {
  return { who, what: 'questions', limit, period };
}
