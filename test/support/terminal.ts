import { spawn, type ChildProcessByStdio } from 'node:child_process';
import type { Readable } from 'node:stream';
import { cleanEnvironment, type RunOptions } from './programs.js';

/** A command as a shell runs it: in a process group of its own, which Ctrl-C reaches as a whole. */
export class Terminal {
  output = '';
  readonly exited: Promise<number | null>;
  private readonly child: ChildProcessByStdio<null, Readable, Readable>;

  constructor(file: string, args: string[], { cwd, env }: RunOptions) {
    this.child = spawn(file, args, {
      cwd,
      env: cleanEnvironment(env),
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => (this.output += text));
    }
    this.exited = new Promise((resolve) => this.child.on('close', resolve));
  }

  /** Waits for the pattern, and gives its first group or else all that it matched. */
  shows(pattern: RegExp): Promise<string> {
    return new Promise((resolve, reject) => {
      const look = () => {
        const match = pattern.exec(this.output);
        if (match) resolve(match[1] ?? match[0]);
      };
      look();
      this.child.stdout.on('data', look);
      this.child.stderr.on('data', look);
      void this.exited.then(() =>
        reject(new Error(`It ended without ${pattern}:\n${this.output}`)),
      );
    });
  }

  /** Gives the exit code. */
  signal(signal: NodeJS.Signals): Promise<number | null> {
    const { exitCode, signalCode, pid } = this.child;
    if (exitCode === null && signalCode === null) process.kill(-Number(pid), signal);
    return this.exited;
  }
}
