import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { DataDirectory } from '../../src/common/data-directory/index.js';
import { PostgresServer } from '../../src/cli/local-servers/index.js';
import { accepted, Api } from './api.js';
import { footnote, type Environment, type Outcome, type RunOptions } from './programs.js';
import { ServiceProcess, type ProcessOptions } from './service-process.js';
import { disableFsync, TestDatabase } from './test-database.js';
import { TestRedis } from './test-servers.js';

export interface DeploymentOptions {
  /** For every process and command of the deployment. */
  env?: Environment;
  /** A Postgres that the test may stop. Outside Jest there is none to share, so it is implied. */
  ownPostgres?: boolean;
}

export interface KeyOptions {
  roles?: string[];
  groups?: string[];
  scopes?: string[];
  expiresAt?: string;
  subject?: string;
  /** Created if it is new. */
  project?: string;
}

/** A fresh installation of the built service: a database, a Redis, a data directory, processes. */
export class Deployment {
  /** Removed by `stop`. */
  readonly scratch = mkdtempSync(join(tmpdir(), 'footnote-test-'));
  readonly dataDir = join(this.scratch, 'data');
  readonly adminKey = `admin-${randomBytes(16).toString('hex')}`;
  /** The API with the admin key. Each call goes to whichever process is `process` at that time. */
  readonly api = new Api(() => this.url, this.adminKey);
  readonly processes: ServiceProcess[] = [];
  readonly redis = new TestRedis(new DataDirectory(this.scratch));
  database!: TestDatabase;
  env: Environment = {};
  private ownPostgres?: PostgresServer;

  /** Creates a deployment with one process serving. */
  static async start(options: DeploymentOptions & ProcessOptions = {}): Promise<Deployment> {
    const site = await Deployment.create(options);
    await site.stopOnFailure(site.spawn(options));
    return site;
  }

  /** Creates a deployment with no process yet. */
  static async create(options: DeploymentOptions = {}): Promise<Deployment> {
    const site = new Deployment();
    await site.stopOnFailure(site.provision(options));
    return site;
  }

  /** The oldest running process that serves the API, or else a worker, or else the last to die. */
  get process(): ServiceProcess {
    const running = this.processes.filter((service) => service.running && service.url);
    const found =
      running.find(({ role }) => role !== 'worker') ?? running[0] ?? this.processes.at(-1);
    if (!found) throw new Error('No process has been spawned.');
    return found;
  }

  get url(): string {
    return this.process.url;
  }

  get postgres(): PostgresServer {
    if (!this.ownPostgres) throw new Error('Start the deployment with ownPostgres: true.');
    return this.ownPostgres;
  }

  /** What all its processes have written, the dead ones too. */
  get output(): string {
    return this.processes.map((service) => service.output).join('');
  }

  async spawn(options: ProcessOptions = {}): Promise<ServiceProcess> {
    const service = new ServiceProcess({ ...options, env: { ...this.env, ...options.env } });
    this.processes.push(service);
    await service.listening;
    return service;
  }

  /** The API as a new principal, by default an asker. */
  async keyFor({ project, ...fields }: KeyOptions = {}): Promise<
    Api & { keyId: string; subject: string }
  > {
    if (project) await this.api.post('/v1/projects', { projectId: project });
    const request = {
      subject: `user-${randomBytes(4).toString('hex')}`,
      roles: ['asker'],
      groups: [],
      ...fields,
    };
    const { key, keyId } = accepted(
      await this.api.post('/v1/api-keys', { ...request, projectId: project }),
    );
    return Object.assign(this.api.as(key), { keyId, subject: request.subject });
  }

  /** Runs `footnote` with the deployment's settings, as its first operator. */
  cli(args: string[], options: RunOptions = {}): Promise<Outcome> {
    const client = this.processes.length > 0 ? { FOOTNOTE_URL: this.url } : {};
    return footnote(args, { ...options, env: { ...this.env, ...client, ...options.env } });
  }

  sql(text: string, values?: unknown[]): ReturnType<TestDatabase['sql']> {
    return this.database.sql(text, values);
  }

  /** Writes files into a new folder, and gives its path. */
  folder(files: Record<string, string | Uint8Array> = {}): string {
    const folder = mkdtempSync(join(this.scratch, 'files-'));
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
    }
    return folder;
  }

  async stop(): Promise<void> {
    await Promise.all(this.processes.map((service) => service.kill()));
    await Promise.all([
      this.redis.stop('SIGKILL'),
      this.ownPostgres ? this.ownPostgres.stop('SIGQUIT') : this.database?.drop(),
    ]);
    rmSync(this.scratch, { recursive: true, force: true, maxRetries: 3 });
  }

  private async provision({ env, ownPostgres }: DeploymentOptions): Promise<void> {
    const sharedUrl = ownPostgres ? undefined : process.env.FOOTNOTE_TEST_POSTGRES_URL;
    if (!sharedUrl) this.ownPostgres = new PostgresServer(new DataDirectory(this.scratch));
    await Promise.all([this.redis.start(), this.ownPostgres?.start()]);
    // With fsync, a busy disk could make a lease expire. Benchmarks run outside Jest, and keep it.
    if (ownPostgres && process.env.FOOTNOTE_TEST_POSTGRES_URL)
      await disableFsync(this.postgres.url);
    this.database = await TestDatabase.create(sharedUrl ?? this.postgres.url);
    this.env = {
      PORT: '0',
      DATABASE_URL: this.database.url,
      REDIS_URL: this.redis.url,
      FOOTNOTE_DATA_DIR: this.dataDir,
      FOOTNOTE_ADMIN_KEY: this.adminKey,
      ...env,
    };
  }

  private async stopOnFailure(step: Promise<unknown>): Promise<void> {
    try {
      await step;
    } catch (error) {
      await this.stop();
      throw error;
    }
  }
}
