import { Module } from '@nestjs/common';
import { AuditModule } from '../audit/index.js';
import { AuthModule } from '../auth/index.js';
import { CorpusModule } from '../corpus/index.js';
import { PolicyModule } from '../policy/index.js';
import { TasksModule } from '../tasks/index.js';
import { NotesController } from './api/notes.controller.js';
import { NotesResolver } from './api/notes.resolver.js';
import { Approvals } from './approvals.js';
import { NoteDeletion } from './built-in/note-deletion.js';
import { NoteReview } from './built-in/note-review.service.js';
import { Notes } from './built-in/notes.js';
import { EffectLedger } from './effects/effect-ledger.js';
import { EffectRunner } from './effects/effect-runner.js';
import { UnknownEffectsScan } from './effects/unknown-effects.scan.js';
import { HttpTools } from './http/http-tools.js';
import { Journal } from './journal/journal.js';
import { RunFence } from './run-fence.js';
import { ToolHost } from './tool-host.js';
import { ToolTextPurge } from './tool-text-purge.js';

const shared = [Approvals, EffectLedger, Journal, Notes, RunFence, ToolHost];

@Module({
  imports: [AuditModule, AuthModule, PolicyModule, CorpusModule, TasksModule],
  controllers: [NotesController],
  providers: [
    ...shared,
    NoteDeletion,
    EffectRunner,
    HttpTools,
    NoteReview,
    NotesResolver,
    ToolTextPurge,
    UnknownEffectsScan,
  ],
  exports: shared,
})
export class ToolsModule {}
