import { Equals, IsBoolean, IsIn, IsOptional, Length } from 'class-validator';
import { DAY, HOUR, MINUTE, SECOND } from '../../../common/durations.js';
import { Amount, Fraction, Names, Section, Sections, Whole } from './bundle-fields.js';
import { HttpTool } from './http-tool.js';

/** For a whole task: what its failed attempts spent counts too. */
export class Budgets {
  @Whole(1, 100)
  maxSteps: number = 12;

  @Whole(0, 100)
  maxToolCalls: number = 8;

  @Whole(1, 100_000_000)
  maxTokens: number = 200_000;

  /** In the currency of `prices`. Null sets no limit. */
  @IsOptional()
  @Amount()
  maxCost: number | null = null;

  /** Time spent planning and in tools. Waiting in the queue or for a person is free. */
  @Whole(100, DAY)
  maxTimeMs: number = 15 * MINUTE;

  /** The share of tokens, money or time from which a run economises. */
  @Fraction()
  nearlySpentAt: number = 0.8;

  /** `handoff` offers a reviewer what can be quoted with no model, if there is any. */
  @IsIn(['no_answer', 'handoff'])
  whenSpent: 'no_answer' | 'handoff' = 'no_answer';
}

export class Prices {
  @Amount()
  perMillionInputTokens: number = 0;

  @Amount()
  perMillionOutputTokens: number = 0;

  @Amount()
  perMillionEmbeddingTokens: number = 0;

  @Amount()
  perMillionRerankTokens: number = 0;
}

export class Degradation {
  /** For one planner step, retries included. */
  @Whole(10, HOUR)
  chatTimeoutMs: number = MINUTE;

  @Whole(10, MINUTE)
  embeddingTimeoutMs: number = 2 * SECOND;

  @Whole(10, MINUTE)
  rerankTimeoutMs: number = 3 * SECOND;

  /** A model server that asks for a longer wait counts as down. */
  @Whole(0, 10 * MINUTE)
  longestRetryAfterMs: number = 10 * SECOND;

  /** What a run may still use once its budget is nearly spent. */
  @Whole(1, 10)
  reducedEvidenceChunks: number = 3;

  @Whole(1, 12)
  reducedSteps: number = 2;
}

/** A list that is null does not narrow the grant. */
class Grant {
  @Length(1, 200)
  capability!: string;

  @IsOptional()
  @Names()
  projects: string[] | null = null;

  /** Every scope of the task must be listed. */
  @IsOptional()
  @Names()
  scopes: string[] | null = null;

  /** The asker must be in one of them. */
  @IsOptional()
  @Names()
  groups: string[] | null = null;
}

class HandoffRules {
  /** Who is expected to decide. It routes notifications, and any reviewer may still decide. */
  @Length(1, 200)
  owner: string = 'reviewers';

  @Whole(100, 90 * DAY)
  dueAfterMs: number = DAY;

  @Whole(100, 7 * DAY)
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

  /** Null leaves it to the ranker. */
  @IsOptional()
  @Fraction()
  minConfidence: number | null = null;

  @Whole(1, 20)
  maxAttempts: number = 5;

  /** For one run. Heartbeats do not extend it. */
  @Whole(100, HOUR)
  runDeadlineMs: number = 5 * MINUTE;

  /** Where finding no answer goes to a person. */
  @Names()
  highImpactScopes: string[] = [];

  @IsIn(['show_both', 'handoff'])
  onConflict: 'show_both' | 'handoff' = 'show_both';

  /** Whether a person must approve each `memory.write`. */
  @IsBoolean()
  confirmMemoryWrites: boolean = true;

  /** Whether to admit fewer tasks while the error budget burns fast. */
  @IsBoolean()
  throttleOnFastBurn: boolean = false;

  @Section(Budgets)
  budgets: Budgets = new Budgets();

  @Section(Prices)
  prices: Prices = new Prices();

  @Section(Degradation)
  degradation: Degradation = new Degradation();

  @Section(HandoffRules)
  handoff: HandoffRules = new HandoffRules();

  @Sections(Grant)
  grants: Grant[] = [grantToAll('corpus.read'), grantToAll('memory.write')];

  @Sections(HttpTool)
  tools: HttpTool[] = [];
}
