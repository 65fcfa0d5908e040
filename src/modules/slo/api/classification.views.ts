import { ID, Int, ObjectType } from '@nestjs/graphql';
import { ApiField, NULLABLE, PageOf } from '../../../common/api/index.js';
import { type Outcome, OUTCOMES, type Sli, SLIS } from '../classification/classify.js';

@ObjectType({ isAbstract: true })
class Grounds {
  @ApiField(() => String, 'The code of the deciding event, `DEADLINE_MISSED` or `NOT_LIVE`.')
  reason!: string;

  @ApiField(() => Int, 'The event that decided it, or the last before the deadline.')
  eventVersion!: number;

  @ApiField(() => Date, 'It counts in the windows that hold this time.')
  decidedAt!: Date;
}

@ObjectType('SliVerdict')
export class SliVerdictView extends Grounds {
  @ApiField(() => String, 'How the task counts.', { values: OUTCOMES })
  outcome!: Outcome;
}

@ObjectType('BadTask')
export class BadTaskView extends Grounds {
  @ApiField(() => ID, 'The task.')
  taskId!: string;

  @ApiField(() => ID, 'Its project.')
  projectId!: string;

  @ApiField(() => ID, 'The release that it ran on.')
  releaseId!: string;

  @ApiField(() => String, 'What it missed.', { values: SLIS })
  sli!: Sli;

  @ApiField(() => Int, 'The rule that was in force when it was made.')
  ruleVersion!: number;
}

@ObjectType()
export class BadTaskPage extends PageOf(BadTaskView) {}

@ObjectType('ClassifiedEvent')
export class ClassifiedEventView {
  @ApiField(() => Int, "The task's version.")
  version!: number;

  @ApiField(() => String, 'Its status from then on.')
  status!: string;

  @ApiField(() => String, 'Why it changed.', NULLABLE)
  code!: string | null;

  @ApiField(() => Date, 'When.')
  recordedAt!: Date;
}

@ObjectType('TaskClassification')
export class ClassificationView {
  @ApiField(() => ID, 'The task.')
  taskId!: string;

  @ApiField(() => Int, 'The rule that was in force when it was made.')
  ruleVersion!: number;

  @ApiField(() => SliVerdictView, 'Null while it is under way and in time.', NULLABLE)
  actionable!: SliVerdictView | null;

  @ApiField(() => SliVerdictView, 'Likewise.', NULLABLE)
  autonomous!: SliVerdictView | null;

  @ApiField(() => [ClassifiedEventView], 'The raw events that the verdicts come from.')
  events!: ClassifiedEventView[];
}
