import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { Periodic } from '../../../common/periodic.js';
import { TASK_EVENT_TYPES } from './webhook-event.js';

const REFRESH_EVERY_MS = 500;
const TTL_MS = 1500;

/**
 * Caches which projects have a webhook for task events, so that other projects' tasks send no
 * message. No event is missed: an expired cache includes every project, and creating a webhook
 * waits until every cache that lacks it has expired.
 */
@Injectable()
export class TaskSubscriberCache implements OnModuleInit, OnModuleDestroy {
  private cached = { projects: new Set<string>(), trustedUntil: 0 };
  private readonly refreshes = new Periodic(TaskSubscriberCache.name, REFRESH_EVERY_MS, () =>
    this.refresh(),
  );

  constructor(private readonly db: Database) {}

  mayInclude(projectId: string): boolean {
    return this.cached.projects.has(projectId) || performance.now() >= this.cached.trustedUntil;
  }

  waitForAllCachesToExpire(): Promise<void> {
    return sleep(TTL_MS);
  }

  async onModuleInit(): Promise<void> {
    await this.refresh();
    this.refreshes.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.refreshes.stop();
  }

  private async refresh(): Promise<void> {
    const trustedUntil = performance.now() + TTL_MS;
    const rows = await this.db.rows<{ projectId: string }>(
      sql`SELECT DISTINCT project_id FROM webhooks WHERE event_types && ${TASK_EVENT_TYPES}`,
    );
    this.cached = { projects: new Set(rows.map(({ projectId }) => projectId)), trustedUntil };
  }
}
