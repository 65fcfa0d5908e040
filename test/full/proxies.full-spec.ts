import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Deployment, eventually, freePort, program } from '../support/index.js';
import { openEventSource, subscribe } from '../support/streams.js';
import { MANUAL, QUESTION, versionsUpTo } from '../support/task-history.js';
import { TestDatabase } from '../support/test-database.js';
import { postgresTool } from '../support/test-servers.js';

const folder = mkdtempSync(join(tmpdir(), 'footnote-proxies-'));
const proxies = [];
let site;
let worker;
let pooled;
let front;

/** Starts a program on a free port, with the configuration that `configure` writes for that port. */
async function startProxy(name, configure, args) {
  const port = await freePort();
  const file = join(folder, `${name}.conf`);
  writeFileSync(file, configure(port));
  proxies.push(spawn(program(name), args(file), { stdio: 'ignore' }));
  await eventually(async () => {
    const socket = connect(port, '127.0.0.1');
    await once(socket, 'connect');
    socket.destroy();
  });
  return port;
}

beforeAll(async () => {
  // Neither program stays root.
  chmodSync(folder, 0o777);
  site = await Deployment.create();
  const direct = new URL(site.database.url);
  writeFileSync(join(folder, 'users'), `"${direct.username}" "${direct.password}"\n`);
  const bouncer = await startProxy(
    'pgbouncer',
    (port) =>
      `
      [databases]
      * = host=${direct.hostname} port=${direct.port}
      [pgbouncer]
      listen_addr = 127.0.0.1
      listen_port = ${port}
      unix_socket_dir =
      auth_type = scram-sha-256
      auth_file = ${folder}/users
      pool_mode = transaction
      default_pool_size = 4`.replace(/^ +/gm, ''),
    (file) => (process.getuid?.() === 0 ? ['--user=nobody', file] : [file]),
  );
  pooled = { DATABASE_URL: Object.assign(new URL(direct), { port: bouncer }).href };
  [, worker] = await Promise.all([
    site.spawn({ role: 'api', env: pooled }),
    site.spawn({ role: 'worker', env: pooled }),
  ]);

  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${folder}/${kind};`,
  );
  const nginx = await startProxy(
    'nginx',
    (port) => `
      daemon off; pid ${folder}/nginx.pid; events {}
      http { access_log off; ${temporary.join(' ')} server { listen 127.0.0.1:${port}; location / { proxy_pass ${site.url}; } } }`,
    (file) => ['-e', join(folder, 'nginx.log'), '-c', file],
  );
  front = site.api.at(`http://127.0.0.1:${nginx}`);
  await front.putDocument('courier.md', MANUAL);
});

afterAll(async () => {
  await site.stop();
  await Promise.all(proxies.map((proxy) => proxy.kill() && once(proxy, 'exit')));
  rmSync(folder, { recursive: true });
});

it('delivers both kinds of stream through a default nginx while the task is still running', async () => {
  const held = await worker.arm('run.validation', { action: 'pause' });
  const task = await front.submit(QUESTION);
  const [stream, subscription] = [
    openEventSource(front, task.eventsUrl),
    subscribe(front, task.taskId),
  ];
  await eventually(() =>
    [stream, subscription].every(({ events }) =>
      events.some(({ type }) => type === 'task.claimed'),
    ),
  );
  expect((await front.get(task.resultUrl)).body.status).toBe('running');
  await held.disarm();
  await Promise.all([stream.closed, subscription.done]);
  expect([stream.events.at(-1).type, subscription.events.at(-1).type]).toEqual([
    'task.completed',
    'task.completed',
  ]);
});

it('migrates and answers through PgBouncer in transaction mode, with no setting for it', async () => {
  const answers = await Promise.all(versionsUpTo(39).map(() => front.ask(QUESTION)));
  expect(new Set(answers.map(({ task }) => `${task.status} at attempt ${task.attempt}`))).toEqual(
    new Set(['completed at attempt 1']),
  );
});

it('has doctor find the pooler, and warn of prepared statements that it may not carry', async () => {
  const pooler = async (env) =>
    JSON.parse((await site.cli(['doctor', '--json'], { env })).stdout).find(
      ({ name }) => name === 'pooler',
    );
  expect(await pooler({})).toMatchObject({
    status: 'ok',
    detail: expect.stringContaining('No pooler'),
  });
  expect(await pooler(pooled)).toMatchObject({
    status: 'ok',
    detail: expect.stringContaining('A pooler'),
  });
  expect(await pooler({ ...pooled, FOOTNOTE_DB_PREPARE: 'true' })).toMatchObject({
    status: 'warning',
    detail: expect.stringContaining('1.21'),
  });
});

it('backs up and restores through the pooler, and leaves its sessions fit for the service', async () => {
  const target = await TestDatabase.create(site.database.url);
  const viaPooler = (url) =>
    Object.assign(new URL(pooled.DATABASE_URL), { pathname: new URL(url).pathname }).href;
  const file = (name) => join(site.scratch, name);
  try {
    for (const name of ['first.dump', 'second.dump']) {
      expect(await site.cli(['backup', file(name)], { env: pooled })).toMatchObject({ code: 0 });
    }
    const env = { DATABASE_URL: viaPooler(target.url) };
    expect(await site.cli(['restore', file('second.dump')], { env })).toMatchObject({ code: 0 });

    for (const url of [site.database.url, target.url]) {
      const count = () =>
        postgresTool('psql', ['-XAtc', 'SELECT count(*) > 0 FROM projects', viaPooler(url)]);
      expect(await Promise.all([count(), count(), count()])).toEqual(['t\n', 't\n', 't\n']);
    }
  } finally {
    await target.drop();
  }
});
