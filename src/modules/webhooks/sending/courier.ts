import { Database, sql, type Transaction } from '../../../common/database/index.js';
import { type Consumer, type Message, Outbox, OutboxConsumer } from '../../outbox/index.js';
import { WebhookSecrets } from '../webhook-secrets.js';
import { WebhookSettings } from '../webhook.settings.js';
import { AddressGuard } from './address-guard.js';
import { DELIVER, type DeliveryOrder } from './delivery-queue.js';
import { afterAttempt, type Attempt } from './delivery-rules.js';
import { post } from './post.js';
import { signedHeaders } from './signature.js';

const TIMEOUT_MS = 15_000;

interface Due {
  webhookId: string;
  url: string;
  sealedSecret: Buffer;
  eventId: string;
  body: string;
}

/** Makes one attempt for each order. A crash before it is recorded repeats it, under the same id. */
@OutboxConsumer()
export class Courier implements Consumer<DeliveryOrder> {
  readonly topic = DELIVER;

  constructor(
    private readonly db: Database,
    private readonly outbox: Outbox,
    private readonly guard: AddressGuard,
    private readonly secrets: WebhookSecrets,
    private readonly settings: WebhookSettings,
  ) {}

  async consume({ payload: order }: Message<DeliveryOrder>): Promise<void> {
    const due = await this.db.maybe<Due>(sql`
      SELECT webhook_id, url, sealed_secret, event_id, payload::text AS body
      FROM webhook_deliveries d JOIN webhooks w ON w.id = d.webhook_id
      WHERE d.id = ${order.deliveryId} AND attempts = ${order.attempts}`);
    if (!due) return;
    const attempt = await this.attempt(due);
    await this.db.transaction((tx) => this.record(tx, order, attempt));
  }

  private async attempt({ webhookId, url, sealedSecret, eventId, body }: Due): Promise<Attempt> {
    const secret = await this.secrets.open(webhookId, sealedSecret);
    if (!secret) return { responseStatus: null, error: 'SECRET_UNAVAILABLE' };
    const headers = signedHeaders(secret, eventId, body, new Date());
    return post(this.guard, { url: new URL(url), headers, body, timeoutMs: TIMEOUT_MS });
  }

  private async record(tx: Transaction, order: DeliveryOrder, attempt: Attempt): Promise<void> {
    const { deliveryId, attempts } = order;
    const waitSeconds = this.settings.retrySeconds.map(Number)[attempts];
    const { status, delayMs } = afterAttempt(attempt, waitSeconds, Math.random());
    const recorded = await tx.run(sql`
      UPDATE webhook_deliveries
      SET status = ${status}, attempts = attempts + 1, response_status = ${attempt.responseStatus},
        error = ${attempt.error}, last_attempt_at = now(),
        next_attempt_at = now() + ${delayMs} * interval '1 ms'
      WHERE id = ${deliveryId} AND attempts = ${attempts}`);
    if (recorded && delayMs !== null)
      await this.outbox.send(tx, DELIVER, { deliveryId, attempts: attempts + 1 }, { delayMs });
  }
}
