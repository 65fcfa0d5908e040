import { Float, ID, ObjectType } from '@nestjs/graphql';
import { GraphQLJSON } from 'graphql-scalars';
import { ApiField, NULLABLE, PageOf } from '../../../common/api/index.js';
import { DECISION_STATUSES, type DecisionStatus } from '../entities/decision.entity.js';
import { COMPARISON_VERDICTS, DIMENSIONS } from '../gate/comparison.js';
import type { JudgedVersions } from '../gate/judged-versions.js';
import { STAGE_NAMES, STAGE_STATUSES } from '../gate/stages.js';

@ObjectType('JudgedVersions')
export class JudgedVersionsView implements JudgedVersions {
  @ApiField(() => String, 'The version of the service.')
  runner!: string;

  @ApiField(() => String, "A hash of the release's model endpoints.")
  modelConfiguration!: string;

  @ApiField(() => String, 'The id of the policy bundle.')
  policyBundle!: string;

  @ApiField(() => String, 'A hash of the built-in and HTTP tools.')
  toolRegistry!: string;

  @ApiField(() => String, 'A hash of the corpus versions, which its evaluations name.')
  corpus!: string;

  @ApiField(() => String, 'The version of the chunker.')
  chunker!: string;

  @ApiField(() => String, 'The version of the first-stage search.')
  retriever!: string;

  @ApiField(() => String, 'The version of the ranker, with a hash of any rerank model.')
  reranker!: string;

  @ApiField(() => String, 'The version of the rules that grade and judge.')
  evaluator!: string;
}

@ObjectType('GateStage')
export class StageView {
  @ApiField(() => String, 'Stages are passed in this order.', { values: STAGE_NAMES })
  name!: string;

  @ApiField(() => String, 'Where it stands.', { values: STAGE_STATUSES })
  status!: (typeof STAGE_STATUSES)[number];

  @ApiField(() => [String], 'The codes of what made it fail.')
  reasons!: string[];

  @ApiField(() => String, 'What it found, for people.')
  summary!: string;

  @ApiField(() => [ID], 'The evaluations that it rests on.')
  evaluationIds!: string[];
}

@ObjectType('Comparison')
export class ComparisonView {
  @ApiField(() => String, 'Each is judged by itself.', { values: DIMENSIONS })
  dimension!: string;

  @ApiField(() => String, 'Where the runs come from.', { values: ['suites', 'canary'] })
  source!: string;

  @ApiField(() => String, '`normal`, the degradations that these runs share, or `all`.')
  mode!: string;

  @ApiField(() => String, 'What the two figures are.')
  measure!: string;

  @ApiField(() => Float, 'Of the active release.', NULLABLE)
  baseline!: number | null;

  @ApiField(() => Float, 'Of the candidate.', NULLABLE)
  candidate!: number | null;

  @ApiField(() => String, 'One that regressed blocks.', { values: COMPARISON_VERDICTS })
  verdict!: string;
}

@ObjectType('ReleaseDecision')
export class DecisionView {
  @ApiField(() => ID, 'The id of the decision.')
  decisionId!: string;

  @ApiField(() => ID, 'The release that is judged.')
  releaseId!: string;

  @ApiField(() => ID, 'The release that it is compared with.', NULLABLE)
  baselineReleaseId!: string | null;

  @ApiField(() => String, 'The last three are final.', { values: DECISION_STATUSES })
  status!: DecisionStatus;

  @ApiField(() => [String], 'The codes of what blocked it.')
  reasons!: string[];

  @ApiField(() => JudgedVersionsView, 'What was judged.')
  versions!: JudgedVersionsView;

  @ApiField(() => [StageView], 'Every stage, in order.')
  stages!: StageView[];

  @ApiField(() => [ComparisonView], 'The candidate beside the active release.')
  comparisons!: ComparisonView[];

  @ApiField(() => GraphQLJSON, 'What the promotion asked for, with defaults filled in.', NULLABLE)
  terms!: object | null;

  @ApiField(() => GraphQLJSON, 'The error budget, if it had frozen releases.', NULLABLE)
  errorBudget!: object | null;

  @ApiField(() => String, "The operator's reason to pass a freeze.", NULLABLE)
  freezeOverride!: string | null;

  @ApiField(() => String, 'Who asked for it.')
  requestedBy!: string;

  @ApiField(() => Date, 'When it was asked for.')
  createdAt!: Date;

  @ApiField(() => Date, 'When it first gave the release live tasks.', NULLABLE)
  servingSince!: Date | null;

  @ApiField(() => Date, 'When it became final.', NULLABLE)
  decidedAt!: Date | null;
}

@ObjectType('ReleaseDecisionPage')
export class DecisionPage extends PageOf(DecisionView) {}
