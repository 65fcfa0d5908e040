/**
 * BullMQ's highest priority number. If the queue does not empty within this many turns, batches are
 * served in order of arrival until it does.
 */
export const LAST_TURN = 2 ** 21 - 1;

/** The queued tasks of one caller. */
export interface CallerBacklog {
  asker: string;
  tasks: number;
  firstTurn: number;
  lastTurn: number;
}

/**
 * Assigns queue priorities, called turns, so that callers are served round-robin. It holds the
 * queue as last counted, plus the tasks added since. Lower turns run first. A caller with nothing
 * waiting gets turn 0, and otherwise the turn after its last. So a single question goes before any
 * batch, and batches alternate.
 */
export class Backlog {
  total = 0;
  private readonly callers = new Map<string, Pick<CallerBacklog, 'tasks' | 'lastTurn'>>();
  /** A new batch starts here, or it would have the workers to itself until it had caught up. */
  private readonly currentTurn: number = 0;

  constructor(counted: readonly CallerBacklog[] = []) {
    for (const waiting of counted) {
      this.callers.set(waiting.asker, waiting);
      this.total += waiting.tasks;
      this.currentTurn = Math.max(this.currentTurn, waiting.firstTurn);
    }
  }

  waitingOf(asker: string): number {
    return this.callers.get(asker)?.tasks ?? 0;
  }

  /** Adds a task, and gives its turn. */
  join(asker: string): number {
    const waiting = this.callers.get(asker);
    const turn = waiting
      ? Math.min(Math.max(waiting.lastTurn + 1, this.currentTurn), LAST_TURN)
      : 0;
    this.callers.set(asker, { tasks: this.waitingOf(asker) + 1, lastTurn: turn });
    this.total += 1;
    return turn;
  }
}
