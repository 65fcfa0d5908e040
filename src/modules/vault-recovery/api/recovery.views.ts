import { ID, Int, ObjectType } from '@nestjs/graphql';
import { GraphQLJSON } from 'graphql-scalars';
import { ApiField, NULLABLE, PageOf } from '../../../common/api/index.js';
import { RECOVERY_STATUSES } from '../entities/recovery.entity.js';
import { OUTCOMES, RECOVERY_MODES } from '../import/outcomes.js';

@ObjectType('RecoveryOutcomeCount')
export class OutcomeCountView {
  @ApiField(() => String, 'How they compare with the database.', { values: OUTCOMES })
  outcome!: string;

  @ApiField(() => Int, 'How many artifacts.')
  count!: number;
}

@ObjectType('RecoveryPreview')
export class RecoveryPreviewView {
  @ApiField(() => String, "Of every artifact's id and outcome. Quote it to promote.")
  sha256!: string;

  @ApiField(() => Int, 'How many reports a promotion brings back.')
  recoverable!: number;

  @ApiField(() => [OutcomeCountView], 'The outcomes that occur.')
  outcomes!: OutcomeCountView[];
}

@ObjectType('Recovery')
export class RecoveryView {
  @ApiField(() => ID, 'The id of the recovery, and of its collection.')
  recoveryId!: string;

  @ApiField(() => String, 'Where the reports go.', { values: RECOVERY_MODES })
  mode!: string;

  @ApiField(() => ID, 'The project that it is limited to.', NULLABLE)
  projectId!: string | null;

  @ApiField(() => ID, 'The task that it is limited to.', NULLABLE)
  taskId!: string | null;

  @ApiField(() => String, 'How far it has got.', { values: RECOVERY_STATUSES })
  status!: string;

  @ApiField(() => [String], 'Manifests and commit markers that could not be read.')
  damagedObjects!: string[];

  @ApiField(() => RecoveryPreviewView, 'Null until the import has ended.', NULLABLE)
  preview!: RecoveryPreviewView | null;

  @ApiField(() => String, 'Who started it.')
  createdBy!: string;

  @ApiField(() => Date, 'When.')
  createdAt!: Date;

  @ApiField(() => String, 'Who confirmed it.', NULLABLE)
  promotedBy!: string | null;

  @ApiField(() => Date, 'When.', NULLABLE)
  promotedAt!: Date | null;
}

@ObjectType('RecoveryPage')
export class RecoveryPage extends PageOf(RecoveryView) {}

@ObjectType({ isAbstract: true })
class ImportedView {
  @ApiField(() => ID, 'The recovery that imported it.')
  recoveryId!: string;

  @ApiField(() => ID, 'Its name in the vault: `taskId/sha256`.')
  artifactId!: string;

  @ApiField(() => ID, 'The task that made the report.')
  taskId!: string;

  @ApiField(() => String, "The report's SHA-256.")
  sha256!: string;
}

@ObjectType('RecoveryItem')
export class RecoveryItemView extends ImportedView {
  @ApiField(() => ID, 'Its project.')
  projectId!: string;

  @ApiField(() => String, 'How it compared with the database.', { values: OUTCOMES })
  outcome!: string;

  @ApiField(() => Boolean, "Whether it has joined the recovery's collection.")
  collected!: boolean;
}

@ObjectType('RecoveryItemPage')
export class RecoveryItemPage extends PageOf(RecoveryItemView) {}

@ObjectType('RecoveredReport')
export class RecoveredReportView extends ImportedView {
  @ApiField(() => String, 'Where its exact bytes are.')
  reportUrl!: string;

  @ApiField(() => GraphQLJSON, 'Its original provenance, as the vault holds it.')
  manifest!: object;
}

@ObjectType('RecoveredReportPage')
export class RecoveredReportPage extends PageOf(RecoveredReportView) {}
