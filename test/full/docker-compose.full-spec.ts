import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { program, ROOT, run } from '../support/index.js';

it('describes an API and workers that share servers, keys and the vault', async () => {
  const { code, stdout, stderr } = await run(
    program('docker-compose'),
    ['config', '--format=json'],
    { cwd: ROOT },
  );
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });

  const { api, worker, ...servers } = JSON.parse(stdout).services;
  expect(api.command).toEqual(['serve', '--role', 'api']);
  expect(worker.command).toEqual(['serve', '--role', 'worker']);
  expect(worker.environment).toEqual(api.environment);
  expect(worker.volumes).toEqual(api.volumes);
  const { FOOTNOTE_DATA_DIR, FOOTNOTE_MODEL_DIR } = api.environment;
  const mounts = api.volumes.map(({ target }) => target);
  expect(mounts).toEqual([FOOTNOTE_DATA_DIR, FOOTNOTE_MODEL_DIR, '/backups']);

  // A new volume takes the owner of its folder in the image, and pg_dump refuses a newer server.
  const dockerfile = readFileSync(join(ROOT, 'Dockerfile'), 'utf8');
  expect(dockerfile).toContain(`install -d -o node -g node -m 700 ${mounts.join(' ')}`);
  expect(dockerfile).toContain(servers.postgres.image.replace('postgres:', 'postgresql-client-'));

  expect(servers.postgres.command).toEqual(
    expect.arrayContaining(['log_error_verbosity=terse', 'log_min_error_statement=panic']),
  );

  const hosts = [api.environment.DATABASE_URL, api.environment.REDIS_URL].map(
    (url) => new URL(url).hostname,
  );
  expect(hosts).toEqual(Object.keys(servers));
  expect([servers.postgres.ports, servers.redis.ports, worker.ports]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

it('adds OpenSearch with a profile, on the internal network alone', async () => {
  const args = ['--profile=opensearch', 'config', '--format=json'];
  const { stdout } = await run(program('docker-compose'), args, { cwd: ROOT });

  const { services, networks } = JSON.parse(stdout);
  expect([services.opensearch.ports, services.opensearch.networks]).toEqual([
    undefined,
    { servers: null },
  ]);
  expect([networks.servers.internal, 'servers' in services.worker.networks]).toEqual([true, true]);
});
