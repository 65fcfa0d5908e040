import { ID, Int, ObjectType } from '@nestjs/graphql';
import { ApiField, NULLABLE, PageOf } from '../../../common/api/index.js';
import { VERSION_STATUSES, type VersionStatus } from '../../corpus/index.js';
import {
  type Counts,
  FILE_STATUSES,
  type FileStatus,
  INGESTION_STATUSES,
  type IngestionStatus,
  STEPS,
  type Step,
  TRIGGERS,
  type Trigger,
} from '../ingestions/ingestion.js';

@ObjectType('IngestionCounts')
export class CountsView implements Counts {
  @ApiField(() => Int, 'New documents.')
  added!: number;

  @ApiField(() => Int, 'Documents with a new version.')
  changed!: number;

  @ApiField(() => Int, 'Documents whose files are gone.')
  retired!: number;

  @ApiField(() => Int, 'Documents that stay as they were.')
  unchanged!: number;

  @ApiField(() => Int, 'Files that an erasure keeps out.')
  erased!: number;

  @ApiField(() => Int, 'Files that are not documents.')
  skipped!: number;

  @ApiField(() => Int, 'Files that could not be read. Each keeps the version that it had.')
  failed!: number;
}

@ObjectType('IngestionError')
export class IngestionErrorView {
  @ApiField(() => String, 'As in a problem.')
  code!: string;

  @ApiField(() => String, 'The cause, and what to do.')
  message!: string;
}

@ObjectType('Ingestion')
export class IngestionView {
  @ApiField(() => ID, 'The id of the ingestion.')
  ingestionId!: string;

  @ApiField(() => String, 'The scope that it publishes to.')
  scope!: string;

  @ApiField(() => ID, 'The source that it syncs.', NULLABLE)
  sourceId!: string | null;

  @ApiField(() => String, 'What started it.', { values: TRIGGERS })
  trigger!: Trigger;

  @ApiField(() => String, 'Only `succeeded` publishes, and single files may have failed even so.', {
    values: INGESTION_STATUSES,
  })
  status!: IngestionStatus;

  @ApiField(() => String, 'What it is doing, while it runs.', { nullable: true, values: STEPS })
  step!: Step | null;

  @ApiField(() => Int, 'The files that the step is done with.')
  done!: number;

  @ApiField(() => Int, 'The files that the step has, which grows while a site is crawled.')
  total!: number;

  @ApiField(() => CountsView, 'Zero until it ends. For a dry run or a held sync, what it would do.')
  counts!: CountsView;

  @ApiField(() => ID, "The scope's newest version after it. Null if it did not publish.", NULLABLE)
  corpusVersion!: string | null;

  @ApiField(() => String, "That version's status now. A `held` or `blocked` one is not served.", {
    nullable: true,
    values: VERSION_STATUSES,
  })
  versionStatus!: VersionStatus | null;

  @ApiField(() => String, "Why the scope's gate blocked that version.", NULLABLE)
  blockedReason!: string | null;

  @ApiField(
    () => ID,
    'The newest version before it, which is the same if nothing changed.',
    NULLABLE,
  )
  previousVersion!: string | null;

  @ApiField(() => String, 'The commit that the files come from.', NULLABLE)
  gitCommit!: string | null;

  @ApiField(() => IngestionErrorView, 'Why it failed, or needs confirmation.', NULLABLE)
  error!: IngestionErrorView | null;

  @ApiField(() => Date, 'When it was made.')
  createdAt!: Date;

  @ApiField(() => Date, 'When it ended.', NULLABLE)
  finishedAt!: Date | null;
}

@ObjectType()
export class IngestionPage extends PageOf(IngestionView) {}

@ObjectType('IngestionStart')
export class IngestionStartView {
  @ApiField(() => IngestionView, 'It is still open if files are missing.')
  ingestion!: IngestionView;

  @ApiField(() => [ID], 'Files whose content is needed. Send it, and start again.')
  missing!: string[];
}

@ObjectType('IngestionFile')
export class IngestionFileView {
  @ApiField(() => ID, 'Its path.')
  documentId!: string;

  @ApiField(() => String, 'What became of it.', { values: FILE_STATUSES })
  status!: FileStatus;

  @ApiField(() => String, 'Why it failed, or was left out.', NULLABLE)
  code!: string | null;

  @ApiField(() => String, 'Names the file and the cause.', NULLABLE)
  message!: string | null;

  @ApiField(() => [String], 'What could not be read of it, in sentences.')
  warnings!: string[];

  @ApiField(() => Boolean, 'Its document was given another access list.')
  accessChanged!: boolean;
}

@ObjectType()
export class IngestionFilePage extends PageOf(IngestionFileView) {}
