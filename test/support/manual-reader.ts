import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { freePort } from '../../src/cli/local-servers/index.js';
import { Api } from './api.js';
import { Deployment } from './deployment.js';
import { eventually } from './eventually.js';
import { matchesShown, type ShellBlock, shellBlocksIn } from './manual-blocks.js';
import { runningServers } from './private-servers.js';
import { cleanEnvironment, type Environment, FOOTNOTE_BIN, run } from './programs.js';

/**
 * A block's last line that starts the service, and so would never return. It runs in the background
 * instead.
 */
const SERVICE_LINE = /^(\w+=\S+ )*footnote (start|serve( --role \w+)?)\n?$(?![^])/m;

export interface ReaderOptions {
  /** The files in the reader's working folder. */
  files?: Record<string, string>;
  env?: Environment;
}

export interface FollowOptions {
  /** Text of the page, such as an example's address, and the stand-in that replaces it. */
  standIns?: Record<string, string>;
  /** What happens outside the terminal, just before the block that holds each text. */
  before?: Record<string, () => unknown>;
}

/**
 * Types the manual's commands into a shell that has `footnote` on its PATH and keeps its exports.
 */
export class ManualReader {
  readonly folder: string;
  readonly url: string;
  /** What the commands have printed, apart from the service itself. */
  output = '';
  private services: ChildProcess[] = [];

  private constructor(
    readonly site: Deployment,
    private env: Environment,
    files?: Record<string, string>,
  ) {
    this.folder = site.folder(files);
    this.url = `http://127.0.0.1:${env.PORT}`;
  }

  /**
   * With nothing serving yet. Unset `DATABASE_URL` and `REDIS_URL` in `env` for private servers.
   */
  static async create({ files, env }: ReaderOptions = {}): Promise<ManualReader> {
    const site = await Deployment.create();
    const bin = site.folder();
    symlinkSync(FOOTNOTE_BIN, join(bin, 'footnote'));
    const shell = { PATH: bin + delimiter + process.env.PATH, PORT: String(await freePort()) };
    return new ManualReader(site, { ...site.env, ...shell, ...env }, files);
  }

  get api(): Api {
    return new Api(() => this.url, this.site.adminKey);
  }

  /**
   * Runs the page's blocks in order, and throws at the first that fails or prints something else.
   */
  async follow(page: string, { standIns = {}, before = {} }: FollowOptions = {}): Promise<void> {
    const blocks = shellBlocksIn(page);
    const unused = Object.keys({ ...standIns, ...before }).find(
      (text) => !blocks.some(({ script }) => script.includes(text)),
    );
    if (unused) throw new Error(`No command of ${page} has ${unused}.`);
    const replacements = Object.entries({ 'http://127.0.0.1:3000': this.url, ...standIns });
    const replaced = (text: string) =>
      replacements.reduce((result, [from, to]) => result.replaceAll(from, to), text);
    for (const { script, shown, ...marks } of blocks) {
      for (const [text, act] of Object.entries(before)) if (script.includes(text)) await act();
      if (marks.stopped) await this.stopServices();
      await this.check({ script: replaced(script), shown: shown && replaced(shown), ...marks });
    }
  }

  /** Runs commands that must succeed, and gives their output. */
  async type(script: string, exitCode = 0): Promise<string> {
    const [serviceLine] = SERVICE_LINE.exec(script) ?? [];
    const commands = script.replace(SERVICE_LINE, '');
    const exportsFile = join(this.site.scratch, 'exports');
    const { code, stdout, stderr } = await run(
      'bash',
      ['-e', '-o', 'pipefail', '-c', `${commands}\nenv -0 > "$0"`, exportsFile],
      { cwd: this.folder, env: this.env },
    );
    this.output += stdout + stderr;
    if (code !== exitCode) throw new Error(`${script}\ngave ${code}:\n${stdout}${stderr}`);
    if (code === 0) this.env = readEnvironment(exportsFile);
    if (serviceLine) await this.startService(serviceLine);
    return stdout;
  }

  async check(block: ShellBlock): Promise<void> {
    const { script, shown, exitCode } = block;
    const attempt = async () => {
      const output = await this.type(script, exitCode);
      if (shown !== undefined && !matchesShown(output, shown))
        throw new Error(`${script}\nprinted:\n${output}\nbut the page shows:\n${shown}`);
    };
    // Each attempt starts a process, which takes a core from the service that it is waiting for.
    await (block.eventually ? eventually(attempt, { intervalMs: 500 }) : attempt());
  }

  async stop(): Promise<void> {
    await this.stopServices();
    await this.site.stop();
  }

  private async startService(line: string): Promise<void> {
    const service = spawn('bash', ['-c', `exec env ${line}`], {
      cwd: this.folder,
      env: cleanEnvironment(this.env),
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    this.services.push(service);
    let output = '';
    await new Promise<void>((resolve, reject) => {
      for (const stream of [service.stdout, service.stderr])
        stream.on('data', (chunk) => {
          output += chunk;
          if (/Footnote is (serving|listening)/.test(output)) resolve();
        });
      service.on('close', () => reject(new Error(`${line} ended:\n${output}`)));
    });
  }

  private async stopServices(): Promise<void> {
    const stop = (service: ChildProcess) => service.kill('SIGINT') && once(service, 'exit');
    await Promise.all(this.services.splice(0).map(stop));
    await eventually(() => runningServers(this.site.dataDir).length === 0);
  }
}

function readEnvironment(file: string): Environment {
  const entries = readFileSync(file, 'utf8').split('\0').filter(Boolean);
  return Object.fromEntries(entries.map((entry) => entry.split(/=(.*)/s).slice(0, 2)));
}
