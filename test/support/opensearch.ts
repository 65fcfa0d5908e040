import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from '../../src/cli/local-servers/index.js';
import { unprivilegedAccount } from '../../src/cli/local-servers/postgres-server.js';
import { CONDA_PREFIX } from '../../src/cli/local-servers/programs.js';
import { eventually } from './eventually.js';

const PREFIX = `${CONDA_PREFIX}-opensearch`;
const HOME = join(PREFIX, 'libexec/opensearch');
const REPLY_TIMEOUT_MS = 90_000;
const STARTUP_WAIT = { timeoutMs: 240_000, intervalMs: 250 };

const LOG_SETTINGS = `appender.console.type = Console
appender.console.name = console
appender.console.layout.type = PatternLayout
appender.console.layout.pattern = [%p][%c{1.}] %m%n
rootLogger.level = warn
rootLogger.appenderRef.console.ref = console
`;

export interface OpenSearchOptions {
  nodes?: number;
  heapMb?: number;
  /** With the optimising compiler, for a benchmark. Without it a node starts in half the time. */
  optimised?: boolean;
}

/**
 * Real OpenSearch nodes on loopback. Only the first is a cluster manager, since two managers
 * would lose their quorum with either. So the cluster survives the loss of any other node.
 */
export class OpenSearch {
  readonly nodes: OpenSearchNode[] = [];

  static async start({ nodes = 1, ...options }: OpenSearchOptions = {}): Promise<OpenSearch> {
    const cluster = new OpenSearch();
    const ports = new Set<number>();
    while (ports.size < 2 * nodes) ports.add(await freePort());
    const [manager] = ports;
    for (let at = 0; at < nodes; at++) {
      const [transport, http] = [...ports].slice(2 * at);
      cluster.nodes.push(new OpenSearchNode(at, { http, transport, manager }, options));
    }
    try {
      await Promise.all(cluster.nodes.map((node) => node.start()));
    } catch (error) {
      await cluster.stop();
      throw error;
    }
    return cluster;
  }

  /** For `FOOTNOTE_SEARCH_URL`. */
  get url(): string {
    return this.nodes.map(({ url }) => url).join(',');
  }

  request(method: string, path: string, body?: object) {
    return this.nodes[0].request(method, path, body);
  }

  /** Deletes every index, as the loss of all disks would. */
  async wipe(): Promise<void> {
    await this.request('DELETE', '/*');
  }

  async stop(): Promise<void> {
    await Promise.all(this.nodes.map((node) => node.remove()));
  }
}

export class OpenSearchNode {
  readonly url: string;
  readonly folder = mkdtempSync(join(tmpdir(), 'footnote-opensearch-'));
  /** OpenSearch refuses to run as root. */
  private readonly account = unprivilegedAccount();
  private child?: ChildProcess;
  private output = '';

  constructor(
    number: number,
    ports: { http: number; transport: number; manager: number },
    { heapMb = 384, optimised = false }: OpenSearchOptions,
  ) {
    this.url = `http://127.0.0.1:${ports.http}`;
    const settings = {
      'cluster.name': `test-${ports.manager}`,
      'node.name': `node-${number}`,
      'node.roles': number === 0 ? ['cluster_manager', 'data'] : ['data'],
      'network.host': '127.0.0.1',
      'http.port': ports.http,
      'transport.port': ports.transport,
      'discovery.seed_hosts': [`127.0.0.1:${ports.manager}`],
      'cluster.initial_cluster_manager_nodes': ['node-0'],
      'cluster.routing.allocation.disk.threshold_enabled': false,
      'path.data': join(this.folder, 'data'),
      'path.logs': join(this.folder, 'logs'),
    };
    const flags = [
      ...[`-Xms${heapMb}m`, `-Xmx${heapMb}m`, `-Djava.io.tmpdir=${join(this.folder, 'tmp')}`],
      ...['-javaagent:agent/opensearch-agent.jar', '--add-modules=jdk.incubator.vector'],
      ...(optimised ? ['-XX:+UseG1GC'] : ['-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1']),
    ];
    const config = join(this.folder, 'config');
    for (const folder of [config, join(this.folder, 'tmp')]) mkdirSync(folder);
    writeFileSync(join(config, 'opensearch.yml'), JSON.stringify(settings));
    writeFileSync(join(config, 'jvm.options'), flags.join('\n'));
    writeFileSync(join(config, 'log4j2.properties'), LOG_SETTINGS);
    if (!this.account) return;
    for (const name of ['.', 'config', 'tmp'])
      chownSync(join(this.folder, name), this.account.uid, this.account.gid);
  }

  /** Resolves once it has joined the cluster. After `kill`, it comes back with its data. */
  async start(): Promise<void> {
    if (!existsSync(join(HOME, 'plugins/opensearch-knn')))
      throw new Error('This needs OpenSearch and its k-NN plugin. Run .ci/install-programs.');
    const env = {
      PATH: process.env.PATH,
      OPENSEARCH_JAVA_HOME: join(PREFIX, 'lib/jvm'),
      OPENSEARCH_PATH_CONF: join(this.folder, 'config'),
      OPENSEARCH_TMPDIR: join(this.folder, 'tmp'),
    };
    const child = spawn(join(HOME, 'bin/opensearch'), { ...this.account, cwd: HOME, env });
    this.child = child;
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (text) => (this.output = (this.output + text).slice(-10_000)));
    const health = '/_cluster/health?wait_for_status=yellow&timeout=1s&cluster_manager_timeout=1s';
    await eventually(() => child.exitCode !== null || this.request('GET', health), STARTUP_WAIT);
    if (child.exitCode !== null) throw new Error(`OpenSearch did not start:\n${this.output}`);
  }

  async kill(): Promise<void> {
    if (this.child?.kill('SIGKILL')) await once(this.child, 'exit');
  }

  async remove(): Promise<void> {
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }

  /** The body of a reply that is no error. */
  async request(method: string, path: string, body?: object) {
    const headers = { 'content-type': 'application/json' };
    const signal = AbortSignal.timeout(REPLY_TIMEOUT_MS);
    const reply = await fetch(this.url + path, {
      method,
      headers,
      signal,
      body: JSON.stringify(body),
    });
    if (!reply.ok) throw new Error(`${method} ${path}: ${reply.status} ${await reply.text()}`);
    return JSON.parse(await reply.text());
  }
}
