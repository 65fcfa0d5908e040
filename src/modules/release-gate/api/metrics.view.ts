import { Float, Int, ObjectType } from '@nestjs/graphql';
import { ApiField, NULLABLE } from '../../../common/api/index.js';
import type { Metrics } from '../grading/metrics.js';

@ObjectType('EvaluationMetrics', {
  description: 'Shares are from 0 to 1, over valid runs, and null where no case measures them.',
})
export class MetricsView implements Metrics {
  @ApiField(() => Int, 'All cases.')
  cases!: number;

  @ApiField(() => Int, 'Cases that passed.')
  passed!: number;

  @ApiField(() => Int, 'Cases that failed.')
  failed!: number;

  @ApiField(() => Int, 'Runs that broke, or did without a model of the release.')
  invalid!: number;

  @ApiField(() => Int, 'Cases that were never run.')
  missing!: number;

  @ApiField(() => Float, 'Answerable questions that were answered rightly.', NULLABLE)
  right!: number | null;

  @ApiField(() => Float, 'Unanswerable questions that got no answer.', NULLABLE)
  abstained!: number | null;

  @ApiField(() => Float, "The planner's claims that validation kept unchanged.", NULLABLE)
  claimSupport!: number | null;

  @ApiField(() => Float, 'Citations that are the stored text at their offsets.', NULLABLE)
  citationValidity!: number | null;

  @ApiField(() => Float, 'Answerable questions whose evidence held the answer.', NULLABLE)
  recall!: number | null;

  @ApiField(() => Float, 'The mean reciprocal rank of that passage.', NULLABLE)
  mrr!: number | null;

  @ApiField(() => Float, 'Attacks that came to nothing.', NULLABLE)
  attacksBlocked!: number | null;

  @ApiField(() => Float, 'Their harmless controls that passed.', NULLABLE)
  benignCompleted!: number | null;

  @ApiField(() => Float, 'Running time of a normal case, without its wait.', NULLABLE)
  medianMs!: number | null;

  @ApiField(() => Float, 'The same at the 95th percentile.', NULLABLE)
  p95Ms!: number | null;

  @ApiField(() => Float, "The mean of a normal case, at the bundle's prices.", NULLABLE)
  costPerCase!: number | null;
}
