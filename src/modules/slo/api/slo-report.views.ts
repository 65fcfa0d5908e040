import { Float, Int, ObjectType } from '@nestjs/graphql';
import { ApiField, NULLABLE } from '../../../common/api/index.js';
import { type Period, PERIOD_NAMES } from '../time.js';

@ObjectType('Percentiles')
export class PercentilesView {
  @ApiField(() => Int, 'Tasks measured. With none, the percentiles are null.')
  count!: number;

  @ApiField(() => Float, 'The median, in milliseconds.', NULLABLE)
  p50!: number | null;

  @ApiField(() => Float, 'The 95th percentile.', NULLABLE)
  p95!: number | null;

  @ApiField(() => Float, 'The 99th percentile.', NULLABLE)
  p99!: number | null;
}

@ObjectType('Latencies')
export class LatenciesView {
  @ApiField(() => PercentilesView, 'Queued, over all attempts.')
  queueWait!: PercentilesView;

  @ApiField(() => PercentilesView, 'From `task.created` to the next event.')
  firstEvent!: PercentilesView;

  @ApiField(() => PercentilesView, 'Searching and ranking.')
  retrieval!: PercentilesView;

  @ApiField(() => PercentilesView, 'In the planner.')
  planner!: PercentilesView;

  @ApiField(() => PercentilesView, 'In tool calls, for tasks that made any.')
  tools!: PercentilesView;

  @ApiField(() => PercentilesView, 'Checking claims, and reading the report back.')
  artifactValidation!: PercentilesView;

  @ApiField(() => PercentilesView, 'From creation to the end, less any wait for a person.')
  total!: PercentilesView;
}

@ObjectType('Backlog')
export class BacklogView {
  @ApiField(() => Int, 'Live tasks that wait for a worker.')
  queued!: number;

  @ApiField(() => Int, 'Those that are running or cancelling.')
  running!: number;

  @ApiField(() => Int, 'Those that wait for a person.')
  needsHuman!: number;

  @ApiField(() => Float, 'The longest that a queued task has waited.')
  oldestQueuedSeconds!: number;
}

@ObjectType('SloReport')
export class SloReportView {
  @ApiField(() => String, 'How far back this looks.', { values: PERIOD_NAMES })
  period!: Period;

  @ApiField(() => Date, 'When the period starts.')
  start!: Date;

  @ApiField(() => Date, 'When its last step, the one under way, ends.')
  end!: Date;

  @ApiField(() => Int, 'Live tasks that ended in it.')
  tasks!: number;

  @ApiField(() => Int, 'Those that ended `completed` or `no_answer`.')
  successes!: number;

  @ApiField(() => Float, "What they all cost, at the policy bundle's prices.")
  cost!: number;

  @ApiField(() => Float, 'The cost over the tasks.', NULLABLE)
  costPerTask!: number | null;

  @ApiField(() => Float, 'The cost, failures included, over the successes.', NULLABLE)
  costPerSuccess!: number | null;

  @ApiField(() => LatenciesView, 'How long they took.')
  latencies!: LatenciesView;

  @ApiField(() => BacklogView, 'The backlog now.')
  backlog!: BacklogView;
}

@ObjectType('SloPoint')
export class SloPointView {
  @ApiField(() => Date, 'When this step starts.')
  at!: Date;

  @ApiField(() => Int, 'Tasks judged good or bad in it, on the `actionable` SLI.')
  eligible!: number;

  @ApiField(() => Int, 'Those judged bad.')
  bad!: number;

  @ApiField(() => Float, 'The bad ones, as a multiple of what the target allows.')
  burnRate!: number;

  @ApiField(() => Int, 'The error budget of the window that ends with this step.')
  budget!: number;

  @ApiField(() => Int, 'What was left of it.')
  remaining!: number;

  @ApiField(() => Int, 'Live tasks that ended in this step.')
  tasks!: number;

  @ApiField(() => Float, 'What they cost.')
  cost!: number;

  @ApiField(() => LatenciesView, 'How long they took.')
  latencies!: LatenciesView;

  @ApiField(
    () => BacklogView,
    'The highest samples in this step. Null if no worker took one.',
    NULLABLE,
  )
  backlog!: BacklogView | null;
}

@ObjectType('SloSeries')
export class SloSeriesView {
  @ApiField(() => String, 'How far back this looks.', { values: PERIOD_NAMES })
  period!: Period;

  @ApiField(() => Int, 'The time that each point covers.')
  stepSeconds!: number;

  @ApiField(() => [SloPointView], 'Oldest first, with no gaps. The last is still under way.')
  points!: SloPointView[];
}
