import { Module } from '@nestjs/common';
import { provideSettings } from '../../common/settings/setting.js';
import { ArtifactsModule } from '../artifacts/index.js';
import { AuthModule } from '../auth/index.js';
import { CorpusModule } from '../corpus/index.js';
import { OutboxModule } from '../outbox/index.js';
import { PolicyModule } from '../policy/index.js';
import { VaultModule } from '../vault/index.js';
import { TaskEventsController } from './api/task-events.controller.js';
import { TasksController } from './api/tasks.controller.js';
import { TasksResolver } from './api/tasks.resolver.js';
import { ErasedStatements } from './erasure/erased-statements.js';
import { StatementPurge } from './erasure/statement-purge.js';
import { PinnedCorpora } from './pinned-corpora.js';
import { RecentTasks } from './recent-tasks.js';
import { StreamTokens } from './streams/stream-tokens.service.js';
import { TaskSubscriptions } from './streams/task-subscriptions.service.js';
import { TaskWatch } from './streams/task-watch.js';
import { Admission } from './submission/admission.js';
import { BacklogSettings } from './submission/backlog.settings.js';
import { TaskCreation } from './submission/task-creation.js';
import { TaskSubmission } from './submission/task-submission.service.js';
import { TaskCancellation } from './task-cancellation.service.js';
import { TaskLeases } from './task-leases.js';
import { TaskPresenter } from './task-presenter.js';
import { TaskQueries } from './task-queries.service.js';
import { TaskRows } from './task-rows.js';
import { TaskTransitions } from './task-transitions.js';

const shared = [
  TaskCancellation,
  TaskSubscriptions,
  TaskLeases,
  TaskPresenter,
  TaskQueries,
  TaskRows,
  TaskSubmission,
  TaskTransitions,
  TaskWatch,
];

@Module({
  imports: [AuthModule, OutboxModule, PolicyModule, CorpusModule, VaultModule, ArtifactsModule],
  controllers: [TasksController, TaskEventsController],
  providers: [
    ...shared,
    provideSettings(BacklogSettings),
    Admission,
    ErasedStatements,
    PinnedCorpora,
    RecentTasks,
    StatementPurge,
    StreamTokens,
    TaskCreation,
    TasksResolver,
  ],
  exports: shared,
})
export class TasksModule {}
