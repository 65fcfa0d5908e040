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
  expect(api.volumes[0].target).toBe(api.environment.FOOTNOTE_DATA_DIR);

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
