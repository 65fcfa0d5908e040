import { Equals, IsBoolean, IsIn, IsOptional, Length } from 'class-validator';
import { DAY, HOUR, MINUTE, SECOND } from '../../../common/durations.js';
import {
  IsNonNegative,
  IsFraction,
  IsNameList,
  Nested,
  NestedList,
  IntBetween,
} from './bundle-fields.js';
import { HttpTool } from './http-tool.js';

/** Limits for a whole task, including what its failed attempts used. */
export class Budgets {
  @IntBetween(1, 100)
  maxSteps: number = 12;

  @IntBetween(0, 100)
  maxToolCalls: number = 8;

  @IntBetween(1, 100_000_000)
  maxTokens: number = 200_000;

  /** In the currency of `prices`. Null sets no limit. */
  @IsOptional()
  @IsNonNegative()
  maxCost: number | null = null;

  /** Time spent planning and in tools. Waiting in the queue or for a person is free. */
  @IntBetween(100, DAY)
  maxTimeMs: number = 15 * MINUTE;

  /** The share of tokens, money or time from which a run economises. */
  @IsFraction()
  nearlySpentAt: number = 0.8;

  /** `handoff` offers a reviewer what can be quoted with no model, if there is any. */
  @IsIn(['no_answer', 'handoff'])
  whenSpent: 'no_answer' | 'handoff' = 'no_answer';
}

export class Prices {
  @IsNonNegative()
  perMillionInputTokens: number = 0;

  @IsNonNegative()
  perMillionOutputTokens: number = 0;

  @IsNonNegative()
  perMillionEmbeddingTokens: number = 0;

  @IsNonNegative()
  perMillionRerankTokens: number = 0;
}

/** Time limits for model servers, and the reduced limits of a run that is short of budget. */
export class Degradation {
  /** For one planner step, retries included. */
  @IntBetween(10, HOUR)
  chatTimeoutMs: number = MINUTE;

  @IntBetween(10, MINUTE)
  embeddingTimeoutMs: number = 2 * SECOND;

  @IntBetween(10, MINUTE)
  rerankTimeoutMs: number = 3 * SECOND;

  /** A model server that asks for a longer wait counts as down. */
  @IntBetween(0, 10 * MINUTE)
  longestRetryAfterMs: number = 10 * SECOND;

  /** What a run may still use once its budget is nearly spent. */
  @IntBetween(1, 10)
  reducedEvidenceChunks: number = 3;

  @IntBetween(1, 12)
  reducedSteps: number = 2;
}

/** Permits the tools with one capability. A list that is null does not narrow the grant. */
class Grant {
  @Length(1, 200)
  capability!: string;

  @IsOptional()
  @IsNameList()
  projects: string[] | null = null;

  /** Every scope of the task must be listed. */
  @IsOptional()
  @IsNameList()
  scopes: string[] | null = null;

  /** The asker must be in one of them. */
  @IsOptional()
  @IsNameList()
  groups: string[] | null = null;
}

class HandoffRules {
  /** Who is expected to decide. It routes notifications, and any reviewer may still decide. */
  @Length(1, 200)
  owner: string = 'reviewers';

  @IntBetween(100, 90 * DAY)
  dueAfterMs: number = DAY;

  @IntBetween(100, 7 * DAY)
  approvalLifetimeMs: number = HOUR;
}

const grantToAll = (capability: string) => Object.assign(new Grant(), { capability });

/** The schema of a bundle file. `new PolicyBundle()` is the default bundle. */
export class PolicyBundle {
  @Equals(1)
  schemaVersion = 1;

  /** `auto` plans with the release's chat model if it has one. */
  @IsIn(['auto', 'extractive'])
  planner: 'auto' | 'extractive' = 'auto';

  /** The confidence below which a task abstains. Null uses the ranker's own threshold. */
  @IsOptional()
  @IsFraction()
  minConfidence: number | null = null;

  @IntBetween(1, 20)
  maxAttempts: number = 5;

  /** For one run. Heartbeats do not extend it. */
  @IntBetween(100, HOUR)
  runDeadlineMs: number = 5 * MINUTE;

  /** Scopes in which a task that finds no answer is handed to a person. */
  @IsNameList()
  highImpactScopes: string[] = [];

  @IsIn(['show_both', 'handoff'])
  onConflict: 'show_both' | 'handoff' = 'show_both';

  /** Whether a person must approve each `memory.write`. */
  @IsBoolean()
  confirmMemoryWrites: boolean = true;

  /** Whether to admit fewer tasks while the error budget burns fast. */
  @IsBoolean()
  throttleOnFastBurn: boolean = false;

  @Nested(Budgets)
  budgets: Budgets = new Budgets();

  @Nested(Prices)
  prices: Prices = new Prices();

  @Nested(Degradation)
  degradation: Degradation = new Degradation();

  @Nested(HandoffRules)
  handoff: HandoffRules = new HandoffRules();

  @NestedList(Grant)
  grants: Grant[] = [grantToAll('corpus.read'), grantToAll('memory.write')];

  @NestedList(HttpTool)
  tools: HttpTool[] = [];
}
