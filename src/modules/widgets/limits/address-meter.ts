import { type Principal, VisitorMeter } from '../../auth/index.js';
import { VisitorTokensService } from '../visitor-tokens.service.js';

/**
 * Counts each root field of a GraphQL request against the address's rate limit, as the widget's own
 * limit does.
 */
@VisitorMeter()
export class AddressMeter {
  /**
   * The requests whose first field has been seen. Each request has a principal object of its own.
   */
  private readonly alreadyCounted = new WeakSet<Principal>();

  constructor(private readonly tokens: VisitorTokensService) {}

  async count(visitor: Principal): Promise<void> {
    // The first field was counted when the token was verified.
    if (this.alreadyCounted.has(visitor))
      await this.tokens.countRequest(this.tokens.visitOf(visitor).address);
    else this.alreadyCounted.add(visitor);
  }
}
