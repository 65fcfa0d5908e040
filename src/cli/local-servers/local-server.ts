import type { ChildProcess } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import {
  closeSync,
  existsSync,
  openSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { DataDirectory } from '../../common/data-directory/index.js';
import { OperatorError } from '../../common/operator-error.js';
import { freePort } from './ports.js';
import { processIdentity } from './process-identity.js';
import type { ServerName } from './programs.js';

export const SERVERS_FOLDER = 'servers';

const POLL_MS = 15;
const START_ATTEMPTS = 6;
const STOP_DEADLINE_MS = 30_000;
const MAX_LOG_BYTES = 8 * 2 ** 20;

interface LastRun {
  port: number;
  pid: number;
  identity?: string;
}

/** A server on a loopback port, behind a generated password, that keeps its port across restarts. */
export abstract class LocalServer {
  protected readonly folder: string;
  protected readonly password: string;
  protected port = 0;
  private readonly logFile: string;
  private readonly runFile: string;
  private child?: ChildProcess;

  constructor(
    readonly name: ServerName,
    directory: DataDirectory,
  ) {
    this.folder = directory.ensure(SERVERS_FOLDER);
    this.password = directory.secret(`${name}-password`, () => randomBytes(24).toString('hex'));
    this.logFile = join(this.folder, `${name}.log`);
    this.runFile = join(this.folder, `${name}.json`);
  }

  abstract get url(): string;
  protected abstract launch(log: number): Promise<ChildProcess>;
  protected abstract isReady(): Promise<boolean> | boolean;

  get running(): boolean {
    return this.child?.exitCode === null && this.child.signalCode === null;
  }

  /** Tries a few times, as the children of a killed server take a moment to let go of its data. */
  async start(): Promise<void> {
    await this.stop();
    for (let attempt = 1; attempt <= START_ATTEMPTS; attempt++) {
      if (await this.startOnce()) return;
      await sleep(attempt * 200);
    }
    const logTail = readFileSync(this.logFile, 'utf8').trim().split('\n').slice(-4).join('\n');
    throw new OperatorError(
      `The private ${this.name} did not start. ${this.logFile} ends:\n${logTail}`,
    );
  }

  /**
   * Stops the server, or one that a killed process left behind. Both servers take SIGINT as a fast,
   * clean shutdown.
   */
  async stop(signal: NodeJS.Signals = 'SIGINT'): Promise<void> {
    const run = this.lastRun();
    if (!run?.identity) return;
    const isAlive = () => processIdentity(run.pid) === run.identity;
    if (isAlive()) process.kill(run.pid, signal);
    const deadline = Date.now() + STOP_DEADLINE_MS;
    while (isAlive()) {
      if (Date.now() > deadline) process.kill(run.pid, 'SIGKILL');
      await sleep(POLL_MS);
    }
  }

  private async startOnce(): Promise<boolean> {
    this.port ||= await freePort(this.lastRun()?.port);
    const log = this.openLog();
    const child = await this.launch(log).finally(() => closeSync(log));
    await new Promise((resolve, reject) => child.once('spawn', resolve).once('error', reject));
    const pid = Number(child.pid);
    this.child = child;
    this.record({ port: this.port, pid, identity: processIdentity(pid) });
    while (this.running) {
      if (await this.isReady()) return true;
      await sleep(POLL_MS);
    }
    return false;
  }

  private openLog(): number {
    const size = statSync(this.logFile, { throwIfNoEntry: false })?.size ?? 0;
    if (size > MAX_LOG_BYTES) renameSync(this.logFile, `${this.logFile}.1`);
    return openSync(this.logFile, 'a', 0o600);
  }

  private lastRun(): LastRun | undefined {
    if (!existsSync(this.runFile)) return undefined;
    return JSON.parse(readFileSync(this.runFile, 'utf8')) as LastRun;
  }

  private record(run: LastRun): void {
    writeFileSync(`${this.runFile}.new`, JSON.stringify(run), { flush: true });
    renameSync(`${this.runFile}.new`, this.runFile);
  }
}
