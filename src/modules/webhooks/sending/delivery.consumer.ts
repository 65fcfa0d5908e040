import { Database, sql, type Transaction } from '../../../common/database/index.js';
import { AddressGuard } from '../../../common/http/address-guard.js';
import { AuditLog, SYSTEM_ACTOR } from '../../audit/index.js';
import { type Consumer, type Message, Outbox, OutboxConsumer } from '../../outbox/index.js';
import { WebhookSecrets } from '../webhook-secrets.js';
import { WebhookSettings } from '../webhook.settings.js';
import { DELIVER, type DeliveryJob } from './delivery-queue.js';
import { stateAfterAttempt, type Attempt, GONE } from './delivery-rules.js';
import { post } from './post.js';
import { ReceiverLimiter } from './receiver-limiter.js';
import { signedHeaders } from './signature.js';

const TIMEOUT_MS = 15_000;

interface PendingDelivery {
  webhookId: string;
  projectId: string;
  url: string;
  disabledAt: Date | null;
  sealedSecret: Buffer;
  eventId: string;
  body: string;
}

/**
 * Makes one delivery attempt for each job. After a crash before the attempt is recorded, it is
 * repeated with the same event id.
 */
@OutboxConsumer()
export class DeliveryConsumer implements Consumer<DeliveryJob> {
  readonly topic = DELIVER;
  private readonly limiter = new ReceiverLimiter();

  constructor(
    private readonly db: Database,
    private readonly outbox: Outbox,
    private readonly audit: AuditLog,
    private readonly guard: AddressGuard,
    private readonly secrets: WebhookSecrets,
    private readonly settings: WebhookSettings,
  ) {}

  async consume({ payload: job }: Message<DeliveryJob>): Promise<void> {
    const delivery = await this.db.maybe<PendingDelivery>(sql`
      SELECT webhook_id, project_id, url, disabled_at, sealed_secret, event_id, payload::text AS body
      FROM webhook_deliveries d JOIN webhooks w ON w.id = d.webhook_id
      WHERE d.id = ${job.deliveryId} AND attempts = ${job.attempts}`);
    if (!delivery) return;
    const attempt = await this.limiter.run(delivery.webhookId, () => this.attempt(delivery));
    await this.db.transaction(async (tx) => {
      // Lock the webhook before its delivery, in the same order as a deletion, to avoid a deadlock.
      if (attempt.responseStatus === GONE) await this.disable(tx, delivery);
      await this.record(tx, job, attempt);
    });
  }

  private async attempt(delivery: PendingDelivery): Promise<Attempt> {
    const { webhookId, url, disabledAt, sealedSecret, eventId, body } = delivery;
    if (disabledAt) return { responseStatus: null, error: 'WEBHOOK_DISABLED' };
    const secret = await this.secrets.open(webhookId, sealedSecret);
    if (!secret) return { responseStatus: null, error: 'SECRET_UNAVAILABLE' };
    const headers = signedHeaders(secret, eventId, body, new Date());
    return post(this.guard, { url: new URL(url), headers, body, timeoutMs: TIMEOUT_MS });
  }

  private async disable(
    tx: Transaction,
    { webhookId: resource, projectId }: PendingDelivery,
  ): Promise<void> {
    const disabled = await tx.run(
      sql`UPDATE webhooks SET disabled_at = now() WHERE id = ${resource} AND disabled_at IS NULL`,
    );
    const action = 'webhook.disabled';
    if (disabled) await this.audit.record(tx, { projectId, actor: SYSTEM_ACTOR, action, resource });
  }

  private async record(tx: Transaction, job: DeliveryJob, attempt: Attempt): Promise<void> {
    const { deliveryId, attempts } = job;
    const waitSeconds = this.settings.retrySeconds.map(Number)[attempts];
    const { status, delayMs } = stateAfterAttempt(attempt, waitSeconds, Math.random());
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
