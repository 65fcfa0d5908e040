import type { ToolOutcome } from '../planners/index.js';
import type { Release, Tool } from '../policy/index.js';
import type { Task } from '../tasks/index.js';
import type { JournalEntry, JournalStep } from './journal/journal-entry.js';

/** A call that the gate has allowed. It is the last step of `entry`, and has no outcome yet. */
export interface ToolStep extends Pick<JournalStep, 'call' | 'callSha256'> {
  task: Task;
  release: Release;
  tool: Tool;
  step: number;
  entry: JournalEntry;
  /** Whether the tool has side effects that this run must not cause. */
  simulated: boolean;
  /** In a replay, what the call gave the first time. */
  recordedOutcome: ToolOutcome | undefined;
  /** Called once every check has passed. */
  onStart(): void;
}
