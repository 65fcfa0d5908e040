import { type Principal, VisitorMeter } from '../../auth/index.js';
import { VisitorTokens } from '../visitor-tokens.service.js';

/** The widget's limit counts each root field of a GraphQL request, so an address's share does too. */
@VisitorMeter()
export class AddressMeter {
  /** Each request has a principal of its own. */
  private readonly begun = new WeakSet<Principal>();

  constructor(private readonly tokens: VisitorTokens) {}

  async count(visitor: Principal): Promise<void> {
    // The first was counted when the token was checked.
    if (this.begun.has(visitor))
      await this.tokens.countRequest(this.tokens.visitOf(visitor).address);
    else this.begun.add(visitor);
  }
}
