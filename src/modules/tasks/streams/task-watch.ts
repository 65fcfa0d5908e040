import { randomUUID } from 'node:crypto';
import {
  Injectable,
  type OnApplicationBootstrap,
  type OnApplicationShutdown,
} from '@nestjs/common';
import { Batcher } from '../../../common/batcher.js';
import { Database, sql } from '../../../common/database/index.js';
import { Periodic } from '../../../common/periodic.js';
import { RedisConnections } from '../../../common/redis/redis-connections.js';
import type { Task } from '../entities/task.entity.js';

const CHANNEL = 'footnote:tasks';
const CATCH_UP_EVERY_MS = 1000;

export interface TaskChange extends Pick<Task, 'id' | 'version' | 'status'> {
  /** The whole task, if this process made the change. */
  task?: Task;
}

interface Watcher {
  version: number;
  onChange: (change: TaskChange) => void;
}

/**
 * Notifies this process's subscribers when a task changes. Changes travel over Redis pub/sub, which
 * unlike `NOTIFY` works behind a pooler and takes no lock at commit. They may be lost, so a query
 * every second catches up the watchers that are behind.
 */
@Injectable()
export class TaskWatch implements OnApplicationBootstrap, OnApplicationShutdown {
  private readonly origin = randomUUID();
  private readonly watchers = new Map<string, Set<Watcher>>();
  private readonly catchUps = new Periodic(TaskWatch.name, CATCH_UP_EVERY_MS, () => this.catchUp());
  private readonly outgoing = new Batcher<TaskChange>(
    (changes) => this.redis.shared.publish(CHANNEL, `${this.origin}${JSON.stringify(changes)}`),
    { maxSize: 1000 },
  );

  constructor(
    private readonly db: Database,
    private readonly redis: RedisConnections,
  ) {}

  /**
   * Calls `onChange` when the task passes `version`, and may skip versions. Returns a function that
   * stops watching.
   */
  watch({ id, version }: Pick<Task, 'id' | 'version'>, onChange: Watcher['onChange']): () => void {
    const watcher = { version, onChange };
    const watchers = this.watchers.get(id) ?? new Set();
    this.watchers.set(id, watchers.add(watcher));
    return () => {
      if (watchers.delete(watcher) && watchers.size === 0) this.watchers.delete(id);
    };
  }

  get watchedTasks(): number {
    return this.watchers.size;
  }

  announce(task: Task): void {
    const { id, version, status } = task;
    this.wake({ id, version, status, task });
    this.outgoing.add({ id, version, status }).catch(() => undefined);
  }

  /** Resolves to the ids of the tasks whose watchers were behind. */
  async catchUp(): Promise<string[]> {
    if (this.watchers.size === 0) return [];
    const seen = [...this.watchers.values()].map((watchers) =>
      [...watchers].reduce((least, { version }) => Math.min(least, version), Infinity),
    );
    const changes = await this.db.rows<TaskChange>(sql`
      SELECT id, version, status
      FROM unnest(${[...this.watchers.keys()]}::text[], ${seen}::integer[]) AS watched (id, seen)
      JOIN tasks USING (id) WHERE version > seen`);
    return changes.filter((change) => this.wake(change)).map(({ id }) => id);
  }

  onApplicationBootstrap(): void {
    const subscriber = this.redis.open();
    subscriber.subscribe(CHANNEL).catch(() => undefined);
    subscriber.on('message', (_channel, text) => {
      if (text.startsWith(this.origin)) return;
      for (const change of JSON.parse(text.slice(this.origin.length)) as TaskChange[])
        this.wake(change);
    });
    this.catchUps.start();
  }

  onApplicationShutdown(): void {
    void this.catchUps.stop();
  }

  private wake(change: TaskChange): boolean {
    const behind = [...(this.watchers.get(change.id) ?? [])].filter(
      ({ version }) => version < change.version,
    );
    for (const watcher of behind) {
      watcher.version = change.version;
      watcher.onChange(change);
    }
    return behind.length > 0;
  }
}
