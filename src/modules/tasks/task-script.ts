import type { Proposal, ToolOutcome } from '../planners/index.js';

/** What an evaluation or a replay plays back in place of the real world. */
export interface TaskScript {
  /** One for each step, in place of the release's planner. */
  proposals?: Proposal[];
  /** One for each tool call, in place of calling it. */
  outcomes?: ToolOutcome[];
  /** Dependencies that act as if they were down. */
  faults?: ('planner' | 'retrieval')[];
}
