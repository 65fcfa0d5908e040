import { type ChildProcess, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { S3 } from '@aws-sdk/client-s3';
import { freePort } from '../../src/cli/local-servers/index.js';
import { eventually } from './eventually.js';
import { cleanEnvironment, program } from './programs.js';

/** A real S3 server, on loopback, with one bucket. */
export class Seaweed {
  readonly bucket = 'vaults';
  readonly settings = {
    endpoint: '',
    region: 'us-east-1',
    accessKeyId: 'footnote-test',
    secretAccessKey: randomBytes(20).toString('hex'),
  };
  private readonly folder = mkdtempSync(join(tmpdir(), 'footnote-s3-'));
  /** As the bucket's owner. */
  client!: S3;
  private child?: ChildProcess;

  async start(): Promise<void> {
    const { accessKeyId: accessKey, secretAccessKey: secretKey } = this.settings;
    const identity = { name: 'test', credentials: [{ accessKey, secretKey }], actions: ['Admin'] };
    writeFileSync(join(this.folder, 's3.json'), JSON.stringify({ identities: [identity] }));
    const ports = new Set<number>();
    while (ports.size < 8) ports.add(await freePort());
    const portFlags = ['s3', 'master', 'volume', 'filer']
      .flatMap((server) => [`-${server}.port`, `-${server}.port.grpc`])
      .map((flag, index) => `${flag}=${[...ports][index]}`);
    this.settings.endpoint = `http://127.0.0.1:${[...ports][0]}`;
    const flags = [
      ...['-ip=127.0.0.1', '-ip.bind=127.0.0.1', '-s3.ip.bind=127.0.0.1', ...portFlags],
      ...['-dir=.', '-filer.localSocket=filer.sock', '-s3.localSocket=s3.sock'],
      ...['-s3', '-s3.config=s3.json', '-s3.port.iceberg=0', '-master.telemetry=false'],
      ...['-master.volumeSizeLimitMB=16', '-volume.max=64', '-volume.minFreeSpace=0'],
      '-master.electionTimeout=1s',
    ];
    const options = { cwd: this.folder, env: cleanEnvironment(), stdio: 'ignore' } as const;
    this.child = spawn(program('weed'), ['server', ...flags], options);

    const { endpoint, region, ...credentials } = this.settings;
    this.client = new S3({ endpoint, region, credentials, forcePathStyle: true, maxAttempts: 1 });
    const Bucket = this.bucket;
    const startupWait = { timeoutMs: 150_000, intervalMs: 250 };
    await eventually(() => this.client.createBucket({ Bucket }), startupWait);
    const ready = { Bucket, Key: 'ready', Body: 'x'.repeat(4096) };
    await eventually(() => this.client.putObject(ready), startupWait);
  }

  /** The key of each version and of each delete marker. */
  async versions(Bucket: string, Prefix = ''): Promise<string[]> {
    const { Versions = [], DeleteMarkers = [] } = await this.client.listObjectVersions({
      Bucket,
      Prefix,
    });
    return [...Versions, ...DeleteMarkers].map(({ Key }) => String(Key)).sort();
  }

  /** While it is suspended, requests get no answer at all. */
  signal(signal: 'SIGSTOP' | 'SIGCONT'): void {
    this.child?.kill(signal);
  }

  async stop(): Promise<void> {
    this.client?.destroy();
    if (this.child?.kill('SIGKILL')) await once(this.child, 'exit');
    rmSync(this.folder, { recursive: true, force: true });
  }
}
