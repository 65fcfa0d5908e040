import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { Periodic } from '../../../common/periodic.js';
import { TASK_EVENT_TYPES } from './webhook-event.js';

const READ_EVERY_MS = 500;
const TRUSTED_FOR_MS = 1500;

/**
 * The projects that have a webhook for the ends of tasks, kept in memory so that other projects'
 * tasks pay nothing. No event is missed: a list that is too old is not trusted, and a new webhook
 * is not confirmed until every list that lacks it is too old.
 */
@Injectable()
export class TaskListeners implements OnModuleInit, OnModuleDestroy {
  private known = { projects: new Set<string>(), trustedUntil: 0 };
  private readonly reads = new Periodic(TaskListeners.name, READ_EVERY_MS, () => this.read());

  constructor(private readonly db: Database) {}

  mayInclude(projectId: string): boolean {
    return this.known.projects.has(projectId) || performance.now() >= this.known.trustedUntil;
  }

  untilKnownEverywhere(): Promise<void> {
    return sleep(TRUSTED_FOR_MS);
  }

  async onModuleInit(): Promise<void> {
    await this.read();
    this.reads.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.reads.stop();
  }

  private async read(): Promise<void> {
    const trustedUntil = performance.now() + TRUSTED_FOR_MS;
    const rows = await this.db.rows<{ projectId: string }>(
      sql`SELECT DISTINCT project_id FROM webhooks WHERE event_types && ${TASK_EVENT_TYPES}`,
    );
    this.known = { projects: new Set(rows.map(({ projectId }) => projectId)), trustedUntil };
  }
}
