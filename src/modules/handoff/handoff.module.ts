import { Module } from '@nestjs/common';
import { AuditModule } from '../audit/index.js';
import { CorpusModule } from '../corpus/index.js';
import { OutboxModule } from '../outbox/index.js';
import { PolicyModule } from '../policy/index.js';
import { TasksModule } from '../tasks/index.js';
import { ToolsModule } from '../tools/index.js';
import { HandoffsController } from './api/handoffs.controller.js';
import { HandoffsResolver } from './api/handoffs.resolver.js';
import { RejectionsController } from './api/rejections.controller.js';
import { CommentPurge } from './comment-purge.js';
import { HandoffCloser } from './handoff-closer.js';
import { HandoffDecisions } from './handoff-decisions.service.js';
import { HandoffQueries } from './handoff-queries.service.js';
import { Handoffs } from './handoffs.js';
import { OverdueHandoffsScan } from './overdue-handoffs.scan.js';
import { Resumption } from './resumption.js';

@Module({
  imports: [AuditModule, OutboxModule, PolicyModule, CorpusModule, TasksModule, ToolsModule],
  controllers: [HandoffsController, RejectionsController],
  providers: [
    CommentPurge,
    HandoffCloser,
    HandoffDecisions,
    HandoffQueries,
    Handoffs,
    HandoffsResolver,
    OverdueHandoffsScan,
    Resumption,
  ],
  exports: [HandoffQueries, Handoffs],
})
export class HandoffModule {}
