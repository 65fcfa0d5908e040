import type { DocumentRef, Span } from '../corpus/index.js';
import type { Judge } from '../grounding/index.js';
import type { TokenUsage } from '../models/index.js';
import type { Evidence } from '../retrieval/index.js';

export const REPORT_FORMATS = ['grounded-report-v1', 'claim-check-v1'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export interface ProposedQuote {
  text: string;
  /** Where the planner took it from. The validator checks this, and searches when it is absent. */
  at?: { document: DocumentRef; span: Span };
}

export interface ProposedClaim {
  text: string;
  quotes: ProposedQuote[];
}

/** With no claims, the planner abstains. Proposals are plain JSON, so they can be journaled. */
export interface ReportProposal {
  kind: 'report';
  claims: ProposedClaim[];
  confidence?: number;
  /** Why there is no answer, as a sentence for the asker. */
  reason?: string;
  /** For `claim-check-v1`. */
  verdict?: 'supported' | 'contradicted' | 'not_enough_evidence';
}

export interface ToolCall {
  kind: 'tool';
  tool: string;
  input: unknown;
}

export type Proposal = ReportProposal | ToolCall;

export type ToolOutcome =
  | { status: 'succeeded'; output: unknown }
  | { status: 'refused' | 'failed'; code: string; message: string };

export interface ToolDescription {
  name: string;
  description: string;
  inputSchema: Record<string, unknown>;
}

export interface PlannerTurn {
  format: ReportFormat;
  question: string;
  /** The questions that this one follows up, oldest first. */
  earlier?: string[];
  /** Grows as the planner searches and reads. */
  evidence: Evidence;
  history: { call: ToolCall; outcome: ToolOutcome }[];
  tools: ToolDescription[];
  /** Saved by earlier runs. They may guide a search, and can never be cited. */
  notes?: string[];
  /** It includes this step. On the last step, only a report is of use. */
  stepsLeft: number;
  /** Evidence of lower confidence is too weak to answer from. Null leaves it to the ranker. */
  minConfidence: number | null;
  /** The key by which calls to a model are shared fairly among callers. */
  caller: string;
  judge: Judge;
  signal: AbortSignal;
  /** Called for every model request, failed ones too, so that budgets count them. */
  spend(usage: TokenUsage): void;
}

export interface Planner {
  readonly name: string;
  propose(turn: PlannerTurn): Promise<Proposal>;
}

/** The planner cannot propose now, and the run should go on without it. */
export class PlannerUnavailable extends Error {
  override readonly name = 'PlannerUnavailable';
}
