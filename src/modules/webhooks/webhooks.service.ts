import { Injectable } from '@nestjs/common';
import { MoreThan } from 'typeorm';
import { type Page, type PageQuery, readPage } from '../../common/api/index.js';
import { Database, type Queryable, sql, type Transaction } from '../../common/database/index.js';
import { AddressGuard, RefusedAddress } from '../../common/http/address-guard.js';
import { newId } from '../../common/ids.js';
import { Problem } from '../../common/problem.js';
import { AuditLog } from '../audit/index.js';
import { assertRole, lockProject, type Principal } from '../auth/index.js';
import type { CreateWebhookInput } from './api/webhook.inputs.js';
import type { CreatedWebhookView } from './api/webhook.views.js';
import { Webhook } from './entities/webhook.entity.js';
import { TaskSubscriberCache } from './events/task-subscriber-cache.js';
import { PROJECT_EVENT_TYPES } from './events/webhook-event.js';
import { WebhookDeletion } from './webhook-deletion.js';
import { WebhookSecrets } from './webhook-secrets.js';

const MAX_PER_PROJECT = 20;

/** Creates, lists and deletes a project's webhooks. */
@Injectable()
export class WebhooksService {
  constructor(
    private readonly db: Database,
    private readonly guard: AddressGuard,
    private readonly secrets: WebhookSecrets,
    private readonly subscribers: TaskSubscriberCache,
    private readonly audit: AuditLog,
    private readonly deletion: WebhookDeletion,
  ) {}

  async create(caller: Principal, input: CreateWebhookInput): Promise<CreatedWebhookView> {
    const { projectId } = caller;
    const eventTypes = [...new Set(input.eventTypes ?? PROJECT_EVENT_TYPES)];
    if (eventTypes.includes('release.decided')) assertRole(caller, ['operator']);
    const url = new URL(input.url);
    await this.assertPermitted(url);
    const webhookId = newId('webhook');
    const { secret, sealedSecret } = await this.secrets.issue(webhookId);
    const webhook = await this.db.transaction(async (tx) => {
      await this.assertBelowLimit(tx, projectId);
      await tx.orm.insert(Webhook, {
        webhookId,
        projectId,
        url: url.href,
        eventTypes,
        sealedSecret,
      });
      // Only the host is audited, because the rest of the URL may hold a secret.
      await this.audit.recordBy(tx, caller, 'webhook.created', webhookId, {
        host: url.host,
        eventTypes,
      });
      return this.get(caller, webhookId, tx);
    });
    await this.subscribers.waitForAllCachesToExpire();
    return { ...webhook, secret };
  }

  list({ projectId }: Principal, query: PageQuery): Promise<Page<Webhook>> {
    return readPage(
      query,
      ({ webhookId }) => webhookId,
      (take, after = '') =>
        this.db.orm.find(Webhook, {
          where: { projectId, webhookId: MoreThan(after) },
          order: { webhookId: 'ASC' },
          take,
        }),
    );
  }

  async get(
    { projectId }: Principal,
    webhookId: string,
    db: Queryable = this.db,
  ): Promise<Webhook> {
    const webhook = await db.orm.findOneBy(Webhook, { projectId, webhookId });
    if (webhook) return webhook;
    throw Problem.notFound('WEBHOOK_NOT_FOUND', 'No such webhook. GET /v1/webhooks lists them.');
  }

  async enable(tx: Transaction, caller: Principal, webhookId: string): Promise<void> {
    const enabled = await tx.run(
      sql`UPDATE webhooks SET disabled_at = NULL WHERE id = ${webhookId} AND disabled_at IS NOT NULL`,
    );
    if (enabled) await this.audit.recordBy(tx, caller, 'webhook.enabled', webhookId);
  }

  /** Deletes a webhook with all its deliveries, including pending ones. */
  delete(caller: Principal, webhookId: string): Promise<Webhook> {
    return this.db.transaction(async (tx) => {
      const webhook = await this.get(caller, webhookId, tx);
      await this.deletion.delete(tx, caller, webhookId);
      return webhook;
    });
  }

  /**
   * Refuses a private address early, as a convenience: each attempt checks again. A host name that
   * does not resolve yet is accepted.
   */
  private async assertPermitted(url: URL): Promise<void> {
    const outcome = await this.guard.addressesOf(url).catch((error: unknown) => error);
    if (!(outcome instanceof RefusedAddress)) return;
    throw Problem.invalid(
      'The URL leads to a private or loopback address. An operator can allow its network with FOOTNOTE_WEBHOOK_ALLOWED_NETWORKS.',
      'WEBHOOK_ADDRESS_REFUSED',
    );
  }

  private async assertBelowLimit(tx: Transaction, projectId: string): Promise<void> {
    await lockProject(tx, projectId);
    if ((await tx.orm.countBy(Webhook, { projectId })) < MAX_PER_PROJECT) return;
    const detail = `A project may have ${MAX_PER_PROJECT} webhooks. Delete one first.`;
    throw Problem.conflict('TOO_MANY_WEBHOOKS', detail);
  }
}
