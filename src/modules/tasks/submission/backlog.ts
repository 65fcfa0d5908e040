/** BullMQ's highest priority number. */
export const LAST_TURN = 2 ** 21 - 1;

/** The queued tasks of one caller. */
export interface Line {
  asker: string;
  tasks: number;
  firstTurn: number;
  lastTurn: number;
}

/**
 * The queue as last counted, plus what has joined it since. Lower turns run first. A caller with
 * nothing waiting gets turn 0, and otherwise the turn after its last. So a single question goes
 * before any batch, batches alternate, and none is overtaken by its own later tasks.
 */
export class Backlog {
  total = 0;
  private readonly lines = new Map<string, Pick<Line, 'tasks' | 'lastTurn'>>();
  /** A new batch starts here, or it would have the workers to itself until it had caught up. */
  private readonly currentTurn: number = 0;

  constructor(counted: readonly Line[] = []) {
    for (const line of counted) {
      this.lines.set(line.asker, line);
      this.total += line.tasks;
      this.currentTurn = Math.max(this.currentTurn, line.firstTurn);
    }
  }

  waitingOf(asker: string): number {
    return this.lines.get(asker)?.tasks ?? 0;
  }

  /** Adds a task, and gives its turn. */
  join(asker: string): number {
    const line = this.lines.get(asker);
    const turn = line ? Math.min(Math.max(line.lastTurn + 1, this.currentTurn), LAST_TURN) : 0;
    this.lines.set(asker, { tasks: this.waitingOf(asker) + 1, lastTurn: turn });
    this.total += 1;
    return turn;
  }
}
