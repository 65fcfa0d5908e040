import { Injectable } from '@nestjs/common';
import { type Principal, TicketsService } from '../../auth/index.js';
import type { StreamTokenView } from '../api/history.views.js';
import { TaskQueries } from '../task-queries.service.js';

const LIFETIME_MS = 5 * 60_000;

@Injectable()
export class StreamTokens {
  constructor(
    private readonly tasks: TaskQueries,
    private readonly tickets: TicketsService,
  ) {}

  async issue(caller: Principal, taskId: string): Promise<StreamTokenView> {
    const task = await this.tasks.get(caller, taskId);
    return this.tickets.issue(caller, task.id, LIFETIME_MS);
  }
}
