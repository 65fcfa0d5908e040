import { ID, Int, ObjectType } from '@nestjs/graphql';
import { ApiField, NULLABLE, PageOf } from '../../../common/api/index.js';

export const GAP_KINDS = ['staged', 'refused', 'lost', 'missing'] as const;

@ObjectType('VaultCoverage')
export class CoverageView {
  @ApiField(() => Boolean, 'Whether every report is archived, withdrawn or excluded.')
  complete!: boolean;

  @ApiField(() => Int, 'All that the database knows: the sum of the other counts.')
  reports!: number;

  @ApiField(() => Int, 'In the vault, with a receipt.')
  archived!: number;

  @ApiField(() => Int, 'Under a tombstone.')
  withdrawn!: number;

  @ApiField(() => Int, 'Not in the vault, by an exclusion that has not expired.')
  excluded!: number;

  @ApiField(() => Int, 'On their way into the vault.')
  staged!: number;

  @ApiField(() => Int, 'Not admitted.')
  refused!: number;

  @ApiField(() => Int, 'Once archived, and since found missing or damaged.')
  lost!: number;

  @ApiField(() => Int, 'With no receipt at all.')
  missing!: number;
}

@ObjectType('VaultGap')
export class GapView {
  @ApiField(() => ID, 'The task whose report the vault does not have.')
  taskId!: string;

  @ApiField(() => ID, 'Its project.')
  projectId!: string;

  @ApiField(() => String, 'Where the report stands.', { values: GAP_KINDS })
  status!: string;

  @ApiField(() => String, 'Why it was refused, if it was.', NULLABLE)
  detail!: string | null;
}

@ObjectType('VaultGapPage')
export class GapPage extends PageOf(GapView) {}

@ObjectType('VaultExclusion')
export class ExclusionView {
  @ApiField(() => ID, 'The task.')
  taskId!: string;

  @ApiField(() => ID, 'Its project.')
  projectId!: string;

  @ApiField(() => String, 'Why the vault need not have its report.')
  reason!: string;

  @ApiField(() => String, 'Who approved that.')
  approver!: string;

  @ApiField(() => Date, 'When it counts as a gap again.')
  expiresAt!: Date;

  @ApiField(() => String, 'The operator who recorded it.')
  createdBy!: string;

  @ApiField(() => Date, 'When.')
  createdAt!: Date;
}

@ObjectType('VaultExclusionPage')
export class ExclusionPage extends PageOf(ExclusionView) {}

@ObjectType('VaultBackfillSkip')
export class SkippedView {
  @ApiField(() => ID, 'The task.')
  taskId!: string;

  @ApiField(() => String, 'Why its report was not staged.')
  detail!: string;
}

@ObjectType('VaultBackfillStep')
export class BackfillStepView {
  @ApiField(() => Int, 'Reports that are now on their way into the vault.')
  staged!: number;

  @ApiField(() => [SkippedView], 'Those that the database cannot vouch for.')
  skipped!: SkippedView[];

  @ApiField(() => String, 'Pass it as `cursor` to go on. Null at the end.', NULLABLE)
  nextCursor!: string | null;
}
