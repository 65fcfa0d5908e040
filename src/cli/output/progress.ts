import { SingleBar } from 'cli-progress';
import { oneLine } from './sanitise.js';
import { printNote } from './print.js';

/** Drawn on standard error, and only on a terminal. */
export class ProgressBar {
  private readonly bar = new SingleBar({
    format: '{label} {bar} {value}/{total}',
    barCompleteChar: '█',
    barIncompleteChar: '░',
    barsize: 30,
    clearOnComplete: true,
    // Left alone, the bar changes the terminal's wrapping, and Ctrl-C would leave it so.
    linewrap: true,
  });

  constructor(label: string, total: number) {
    this.bar.start(total, 0, { label: oneLine(label) });
  }

  advance(steps = 1): void {
    this.bar.increment(steps);
  }

  stop(): void {
    this.bar.stop();
  }
}

/** What is going on now, on standard error. A terminal shows only the latest. */
export class StatusLine {
  private shown?: string;

  show(text: string): void {
    if (text === this.shown) return;
    this.clear();
    this.shown = text;
    if (process.stderr.isTTY) process.stderr.write(oneLine(text));
    else printNote(oneLine(text));
  }

  clear(): void {
    if (process.stderr.isTTY && this.shown) process.stderr.write('\r\x1b[K');
    this.shown = undefined;
  }
}
