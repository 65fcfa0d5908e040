import { once } from 'node:events';
import {
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import pg from 'pg';
import { findPostgres } from '../../src/cli/local-servers/index.js';
import {
  accepted,
  Api,
  Deployment,
  eventually,
  footnote,
  privateServer,
  program,
  run,
  runningServers,
  ServiceProcess,
} from '../support/index.js';

// Closed to other users as root's home is, with a space, and too long for a socket's path.
const scratch = mkdtempSync(join(tmpdir(), 'footnote-test-'));
const dataDir = join(scratch, `my 数据 ${'x'.repeat(120)}`);
const env = { FOOTNOTE_DATA_DIR: dataDir, PORT: '0' };
const services: ServiceProcess[] = [];

async function serve(extra = {}) {
  const service = new ServiceProcess({ env: { ...env, ...extra } });
  services.push(service);
  await service.listening;
  const adminKey = readFileSync(join(dataDir, 'admin-key'), 'utf8').trim();
  return { service, api: new Api(() => service.url, adminKey) };
}

async function projects(api: Api) {
  return accepted(await api.get('/v1/projects')).items.map(({ projectId }) => projectId);
}

async function supervisorPid() {
  const { stdout } = await run('ps', [
    '-o',
    'ppid=',
    '-p',
    String(privateServer(dataDir, 'postgres').pid),
  ]);
  return Number(stdout);
}

async function expectHealthy(api: Api) {
  await eventually(async () => {
    expect((await api.get('/health/ready')).body).toMatchObject({
      status: 'ok',
      checks: { redis: true },
    });
  });
}

afterEach(async () => {
  await Promise.all(services.splice(0).map((service) => service.stop()));
  await eventually(() => runningServers(dataDir).length === 0);
});
afterAll(() => rmSync(scratch, { recursive: true }));

it('shares one set of servers and keys between processes that start together', async () => {
  const [first, second] = await Promise.all([serve(), serve()]);
  accepted(await first.api.post('/v1/projects', { projectId: 'shared' }));
  const { pid } = privateServer(dataDir, 'postgres');

  expect(await first.service.stop()).toBe(0);
  expect(await projects(second.api)).toContain('shared');
  expect(privateServer(dataDir, 'postgres')).toMatchObject({ pid, running: true });

  expect(await second.service.stop()).toBe(0);
  expect(runningServers(dataDir)).toEqual([]);
});

it('is closed to other users', async () => {
  await serve();
  const open = ['.', ...readdirSync(dataDir)].filter(
    (name) => statSync(join(dataDir, name)).mode & 0o077,
  );
  expect(open).toEqual([]);

  const postgres = new pg.Client(
    `postgres://footnote:wrong@127.0.0.1:${privateServer(dataDir, 'postgres').port}/postgres`,
  );
  await expect(postgres.connect()).rejects.toThrow('password authentication failed');
  const redis = new Redis(privateServer(dataDir, 'redis').port, '127.0.0.1', {
    enableReadyCheck: false,
  });
  const [refusal] = await once(redis, 'error');
  redis.disconnect();
  expect(refusal.message).toMatch(/^NOAUTH/);
});

it('brings back a killed server, and a killed supervisor', async () => {
  const { api } = await serve();
  accepted(await api.post('/v1/projects', { projectId: 'supervised' }));

  for (const victim of ['postgres', 'redis', 'supervisor'] as const) {
    const watched = victim === 'supervisor' ? 'postgres' : victim;
    const { pid, port } = privateServer(dataDir, watched);
    process.kill(victim === 'supervisor' ? await supervisorPid() : pid, 'SIGKILL');
    await eventually(() => privateServer(dataDir, watched).pid !== pid);
    await expectHealthy(api);
    expect(privateServer(dataDir, watched).port).toBe(port);
  }
  expect(await eventually(() => projects(api))).toContain('supervised');
});

it('has all the data after everything is killed at once', async () => {
  const { service, api } = await serve();
  accepted(await api.post('/v1/projects', { projectId: 'survivor' }));
  const pids = [service.pid, await supervisorPid(), privateServer(dataDir, 'postgres').pid];
  // Redis is spared, so the next start meets both a dead server and an abandoned one.
  for (const pid of pids) process.kill(pid, 'SIGKILL');

  expect(await projects((await serve()).api)).toContain('survivor');
});

it('stops the servers when the service is killed', async () => {
  const { service } = await serve();
  expect(runningServers(dataDir)).toEqual(['postgres', 'redis']);
  await service.kill('SIGKILL');
  await eventually(() => expect(runningServers(dataDir)).toEqual([]));
});

it('runs only the server that has no URL', async () => {
  const site = await Deployment.create();
  try {
    const withRedis = await serve({ REDIS_URL: site.redis.url });
    expect(runningServers(dataDir)).toEqual(['postgres']);
    await withRedis.service.stop();

    await site.spawn({ env: { REDIS_URL: undefined } });
    await expectHealthy(site.api);
    expect(runningServers(site.dataDir)).toEqual(['redis']);
    await site.process.stop();
  } finally {
    await site.stop();
  }
});

it("runs Redis from Debian's redis-tools, which brings no system-wide service", async () => {
  const folder = mkdtempSync(join(scratch, 'bin-'));
  symlinkSync(realpathSync(program('redis-server')), join(folder, 'redis-check-rdb'));
  for (const name of ['id', 'sh']) symlinkSync(program(name), join(folder, name));
  const { api } = await serve({ PATH: `${folder}:${findPostgres()}` });
  await expectHealthy(api);
});

it('stops quietly, and its servers with it, when it is interrupted while it starts', async () => {
  const service = new ServiceProcess({ env });
  services.push(service);
  service.listening.catch(() => undefined);
  await eventually(() => runningServers(dataDir).length === 2);
  await service.kill('SIGINT');
  expect(await service.exited).toEqual({ code: 0, signal: null });
  expect(service.output).not.toMatch(/error|ECONNREFUSED/i);
});

it('names the setting when the data directory cannot be made', async () => {
  writeFileSync(join(scratch, 'file'), '');
  const { code, stderr } = await footnote(['serve'], {
    env: { FOOTNOTE_DATA_DIR: join(scratch, 'file', 'data') },
  });
  expect(code).toBe(1);
  expect(stderr).toMatch(
    /^error: The data directory cannot be used .* Set FOOTNOTE_DATA_DIR .*\n$/,
  );
});
