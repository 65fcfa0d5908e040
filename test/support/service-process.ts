import { spawn, type ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { RoleName } from '../../src/common/process-role.js';
import { command, describeFault, watchFault, type Fault, type FaultOptions } from './faults.js';
import { cleanEnvironment, FOOTNOTE_BIN, type Environment } from './programs.js';

const FAULT_PRELOAD = new URL('fault-preload.js', import.meta.url).href;

export interface ProcessOptions {
  role?: RoleName;
  env?: Environment;
  /** Armed before the process does anything, by fault point. */
  faults?: Record<string, FaultOptions>;
  /** For Node itself, such as `--cpu-prof`. */
  nodeArgs?: string[];
}

/** One `footnote serve` of the built service. */
export class ServiceProcess {
  url = '';
  /** Standard output and error so far. */
  output = '';
  /** The JSON lines of the output. */
  readonly logs: Record<string, unknown>[] = [];
  /** The faults that were armed at start, by fault point. */
  readonly faults: Record<string, Fault> = {};
  readonly role: RoleName;
  /** Rejects, with the output, if the process ends before it listens. */
  readonly listening: Promise<void>;
  readonly exited: Promise<{ code: number | null; signal: NodeJS.Signals | null }>;
  private readonly child: ChildProcess;

  constructor({ role = 'all', env, faults = {}, nodeArgs = [] }: ProcessOptions) {
    this.role = role;
    const armed = Object.entries(faults).map(([name, fault]) => describeFault(name, fault));
    const args = [...nodeArgs, '--import', FAULT_PRELOAD, FOOTNOTE_BIN, 'serve', '--role', role];
    this.child = spawn(process.execPath, args, {
      env: cleanEnvironment({ ...env, FOOTNOTE_TEST_FAULTS: JSON.stringify(armed) }),
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    }).setMaxListeners(0);
    for (const { name, id } of armed) this.faults[name] = watchFault(this.child, id);
    this.exited = new Promise((resolve) =>
      this.child.on('close', (code, signal) => resolve({ code, signal })),
    );
    this.listening = new Promise((resolve, reject) => {
      this.readOutput(resolve);
      void this.exited.then(({ code, signal }) =>
        reject(
          new Error(`The service ended (${signal ?? code}) before it listened:\n${this.output}`),
        ),
      );
    });
  }

  get pid(): number {
    return Number(this.child.pid);
  }

  get running(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  async arm(name: string, options: FaultOptions): Promise<Fault> {
    const description = describeFault(name, options);
    const fault = watchFault(this.child, description.id);
    await command(this.child, 'arm', description);
    return fault;
  }

  /** Waits for the exit, except after a signal that only suspends or resumes. */
  async kill(signal: NodeJS.Signals = 'SIGKILL'): Promise<void> {
    this.child.kill(signal);
    if (signal !== 'SIGSTOP' && signal !== 'SIGCONT') await this.exited;
  }

  /** Stops the process gracefully, and gives its exit code. */
  async stop(): Promise<number | null> {
    await this.kill('SIGTERM');
    return this.child.exitCode;
  }

  private readOutput(onListening: () => void): void {
    for (const input of [this.child.stdout, this.child.stderr].filter((stream) => !!stream)) {
      createInterface({ input }).on('line', (line) => {
        this.output += `${line}\n`;
        if (process.env.FOOTNOTE_TEST_LOGS) process.stderr.write(`[${this.pid}] ${line}\n`);
        if (!line.startsWith('{"') || !line.endsWith('}')) return;
        const entry = JSON.parse(line);
        this.logs.push(entry);
        if (entry.msg !== 'Footnote is listening') return;
        this.url = entry.url;
        onListening();
      });
    }
  }
}
