import { ID, Int, ObjectType } from '@nestjs/graphql';
import { CONFIDENCE_LEVELS, type ConfidenceLevel } from '../../../common/answers/index.js';
import { ApiField, NULLABLE, OPTIONAL, PageOf } from '../../../common/api/index.js';
import type { ReportLookup } from '../../artifacts/index.js';
import { REPORT_FORMATS, type ReportFormat } from '../../planners/index.js';
import { type Feedback, type Rating, RATINGS } from '../task-feedback.js';
import { type Stage, STAGES, STATUSES, type TaskStatus } from '../task-state-machine.js';

/** Carries the report along with a view, for GraphQL and MCP. JSON leaves symbols out. */
export const REPORT_LOOKUP = Symbol('report lookup');

@ObjectType('TaskProgress')
class TaskProgressView {
  @ApiField(() => Int, 'Planner steps really taken.')
  completedSteps!: number;

  @ApiField(() => Int, 'The most that the request allows.')
  maximumSteps!: number;
}

@ObjectType('ScopeVersion')
export class ScopeVersionView {
  @ApiField(() => String, 'The scope.')
  scope!: string;

  @ApiField(() => ID, 'One of its corpus versions.')
  version!: string;
}

@ObjectType('Artifact')
class ArtifactView {
  @ApiField(() => String, 'Names the report by its content.')
  uri!: string;

  @ApiField(() => String, "The SHA-256 of the report's bytes.")
  sha256!: string;

  @ApiField(() => Int, 'Their number.')
  bytes!: number;
}

@ObjectType('TaskResult')
export class TaskResultView {
  @ApiField(
    () => String,
    'Null when there is no answer. Left out unless the report is `available`.',
    { nullable: true, optional: true },
  )
  answer?: string | null;

  @ApiField(() => String, 'How sure the answer is, in words. Left out when `answer` is.', {
    nullable: true,
    optional: true,
    values: CONFIDENCE_LEVELS,
  })
  confidenceLevel?: ConfidenceLevel | null;

  @ApiField(() => String, 'Whether this caller can read the report now.', {
    values: ['available', 'withdrawn', 'damaged'],
  })
  availability!: ReportLookup['state'];

  @ApiField(
    () => Boolean,
    "True if the database's copy is damaged, and the vault's is served.",
    OPTIONAL,
  )
  degraded?: boolean;

  @ApiField(() => String, 'Where to get the report.')
  reportUrl!: string;

  @ApiField(() => ArtifactView, 'The identity of the report.')
  artifact!: ArtifactView;
}

@ObjectType('TaskError')
class TaskErrorView {
  @ApiField(() => String, 'Why the task failed.')
  code!: string;

  @ApiField(() => String, 'What to do about it.')
  message!: string;
}

@ObjectType('Feedback')
export class FeedbackView {
  @ApiField(() => String, 'What the asker thought of the report.', { values: RATINGS })
  rating!: Rating;

  @ApiField(() => String, 'What the asker added.', NULLABLE)
  comment!: string | null;

  @ApiField(() => Date, 'When it was last given.')
  ratedAt!: Date;

  static of({ rating, comment, ratedAt }: Feedback): FeedbackView {
    return { rating, comment, ratedAt: new Date(ratedAt) };
  }
}

@ObjectType('ResearchTask')
export class TaskView {
  @ApiField(() => ID, 'The id of the task.')
  taskId!: string;

  @ApiField(() => String, 'The question, or the statement to check.')
  question!: string;

  @ApiField(() => String, 'The kind of report.', { values: REPORT_FORMATS })
  format!: ReportFormat;

  @ApiField(() => String, 'Who asked.')
  subject!: string;

  @ApiField(() => String, 'Where the task stands.', { values: STATUSES })
  status!: TaskStatus;

  @ApiField(() => Int, 'Counts changes from 0. Each has one event.')
  version!: number;

  @ApiField(() => Int, 'Runs begun.')
  attempt!: number;

  @ApiField(() => String, 'What the task is doing.', { values: STAGES })
  stage!: Stage;

  @ApiField(() => TaskProgressView, 'Steps taken and allowed.')
  progress!: TaskProgressView;

  @ApiField(() => String, 'Where to follow the task.')
  eventsUrl!: string;

  @ApiField(() => String, 'Where to read the task.')
  resultUrl!: string;

  @ApiField(() => ID, 'The current run, or the last.', NULLABLE)
  runId!: string | null;

  @ApiField(() => ID, 'The release that the task is pinned to.')
  releaseId!: string;

  @ApiField(() => ID, "That release's policy bundle.")
  policyBundleId!: string;

  @ApiField(() => ID, 'Names the whole set of `corpora`.')
  corpusVersion!: string;

  @ApiField(() => [ScopeVersionView], 'The documents that the task answers from.')
  corpora!: ScopeVersionView[];

  @ApiField(() => ID, 'The task that this one asks again.', NULLABLE)
  supersedes!: string | null;

  @ApiField(() => ID, 'The newest task by which its asker, or you, asked this one again.', NULLABLE)
  supersededBy!: string | null;

  @ApiField(() => ID, 'The task that this one follows up.', NULLABLE)
  followUpTo!: string | null;

  @ApiField(() => String, 'How the task ended.', NULLABLE)
  terminalCode!: string | null;

  @ApiField(() => TaskResultView, 'Set once the task is `completed` or `no_answer`.', NULLABLE)
  result!: TaskResultView | null;

  @ApiField(() => TaskErrorView, 'Set once the task has `failed`.', NULLABLE)
  error!: TaskErrorView | null;

  @ApiField(() => FeedbackView, 'Set once its asker has rated the report.', NULLABLE)
  feedback!: FeedbackView | null;

  @ApiField(() => Date, 'When the task was accepted.')
  createdAt!: Date;

  @ApiField(() => Date, 'When it last changed.')
  updatedAt!: Date;

  [REPORT_LOOKUP]?: ReportLookup;
}

@ObjectType('ResearchTaskPage')
export class TaskPage extends PageOf(TaskView) {}
