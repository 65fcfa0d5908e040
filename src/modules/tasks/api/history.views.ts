import { Float, ID, Int, ObjectType } from '@nestjs/graphql';
import { ApiProperty, ApiSchema, OmitType } from '@nestjs/swagger';
import { GraphQLJSON } from 'graphql-scalars';
import {
  ApiField,
  NULLABLE,
  NUMERIC_KEY,
  OPTIONAL,
  PageOf,
  type PageQuery,
  readPage,
} from '../../../common/api/index.js';
import type { RunRow, TraceEntry } from '../entities/run.entity.js';
import {
  EVENT_TYPES,
  type EventType,
  type Stage,
  STAGES,
  STATUSES,
  type TaskStatus,
} from '../task-state-machine.js';

@ObjectType('TaskEvent')
export class TaskEventView {
  @ApiField(() => ID, 'The task.')
  taskId!: string;

  @ApiField(() => Int, 'The version that this event gave it.')
  version!: number;

  @ApiField(() => String, 'What happened.', { values: EVENT_TYPES })
  type!: EventType;

  @ApiField(() => String, 'The status afterwards.', { values: STATUSES })
  status!: TaskStatus;

  @ApiField(() => String, 'The stage afterwards.', { values: STAGES })
  stage!: Stage;

  @ApiField(() => ID, 'The run that claimed the task.', OPTIONAL)
  runId?: string;

  @ApiField(() => String, 'Why the task ended, waits or was queued again.', OPTIONAL)
  code?: string;

  @ApiField(() => String, 'Where to read the result.', OPTIONAL)
  resultUrl?: string;

  @ApiField(() => String, "The SHA-256 of the report's bytes.", OPTIONAL)
  artifactSha256?: string;
}

@ApiSchema({ name: 'TaskEventData' })
class TaskEventDataView extends OmitType(TaskEventView, ['type']) {}

@ApiSchema({
  name: 'TaskEventMessage',
  description: 'One server-sent event. Its `data`, with its `event` as `type`, is a TaskEvent.',
})
export class TaskEventMessageView {
  @ApiProperty({ type: String, description: 'Send it as `Last-Event-ID` to resume after this.' })
  id!: string;

  @ApiProperty({ type: String, enum: EVENT_TYPES, description: 'What happened.' })
  event!: EventType;

  @ApiProperty({ type: TaskEventDataView, description: 'As one line of JSON.' })
  data!: TaskEventDataView;
}

@ObjectType('Run')
export class RunView {
  @ApiField(() => ID, 'The id of the run.')
  runId!: string;

  @ApiField(() => Int, 'Counts from 1.')
  attempt!: number;

  @ApiField(() => String, 'The version of Footnote that ran it.')
  runnerVersion!: string;

  @ApiField(() => ID, 'The release that it ran under.')
  releaseId!: string;

  @ApiField(() => ID, "That release's policy bundle.")
  policyBundleId!: string;

  @ApiField(() => ID, 'The documents that it searched.')
  corpusVersion!: string;

  @ApiField(() => Date, 'When it claimed the task.')
  startedAt!: Date;

  @ApiField(() => Date, 'When it let go.', NULLABLE)
  endedAt!: Date | null;

  @ApiField(() => String, 'The code that it ended with.', NULLABLE)
  outcome!: string | null;

  @ApiField(() => [String], 'What was down or short.')
  degradations!: string[];

  @ApiField(() => Int, 'Tokens sent to models.')
  inputTokens!: number;

  @ApiField(() => Int, 'Tokens that models wrote.')
  outputTokens!: number;

  @ApiField(() => Float, "By the policy bundle's prices.")
  cost!: number;

  @ApiField(() => [GraphQLJSON], 'Steps and decisions: ids, codes, scores and times.')
  trace!: TraceEntry[];

  static of({ taskId, shownDocuments, ...run }: RunRow): RunView {
    return run;
  }
}

@ObjectType()
export class RunPage extends PageOf(RunView) {
  /** `runs` are all those of one task, oldest first. */
  static of(runs: RunRow[], query: PageQuery): Promise<RunPage> {
    const views = runs.map((run) => RunView.of(run));
    return readPage<RunView>(
      query,
      ({ attempt }) => String(attempt),
      (_, after = '0') => Promise.resolve(views.filter(({ attempt }) => attempt > Number(after))),
      NUMERIC_KEY,
    );
  }
}

@ObjectType('StreamToken')
export class StreamTokenView {
  @ApiField(() => String, "Stands in for the key, as `?token=`, on this task's event stream only.")
  token!: string;

  @ApiField(() => Date, 'It opens no stream after this. An open one goes on.')
  expiresAt!: Date;
}
