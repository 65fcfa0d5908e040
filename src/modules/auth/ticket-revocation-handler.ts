import type { Transaction } from '../../common/database/index.js';
import { type RevocationHandler, type Revocation, RevocationReplayer } from '../audit/index.js';
import { deleteTickets } from './tickets.service.js';

/** Deletes an ended session or a used sign-in link that a restored backup still has as valid. */
@RevocationReplayer()
export class TicketRevocationHandler implements RevocationHandler {
  readonly kind = 'ticket';

  async replay(tx: Transaction, { resource }: Revocation): Promise<void> {
    await deleteTickets(tx, resource);
  }
}
