import { Deployment, eventually, freePort } from '../support/index.js';

let site: Deployment;

beforeAll(async () => {
  site = await Deployment.create({
    env: { PORT: String(await freePort()), FOOTNOTE_LEASE_MS: '3000' },
  });
});
afterAll(() => site.stop());

it('checks a thousand statements once each, with progress, through a crash of the service', async () => {
  const numbers = Array.from({ length: 1000 }, (_, at) => at);
  const isFalse = (at: number) => at % 100 === 7;
  const sentence = (at: number, size: number) => `The pool_${at} buffer holds ${size} entries.`;
  const first = await site.spawn();
  for (let page = 0; page < 50; page++) {
    const text = numbers
      .slice(page * 20, page * 20 + 20)
      .map((at) => `## Part ${at}\n\n${sentence(at, 5000 + at)}`);
    await site.api.putDocument(`pools-${page}.md`, text.join('\n\n'), { scope: 'pools' });
  }
  const input = numbers.map((at) => sentence(at, isFalse(at) ? 3 : 5000 + at)).join('\n');
  const countTasks = async () => (await site.sql('SELECT count(*)::int FROM tasks'))[0].count;

  const checking = site.cli(['check', '--scope', 'pools', '--json'], { input });
  await eventually(async () => (await countTasks()) >= 100);
  await first.kill('SIGKILL');
  expect(await countTasks()).toBeLessThan(1000);
  await site.spawn();
  const { code, stdout, stderr } = await checking;

  expect(stderr).toContain('Checked 900 of 1000 statements.');
  expect(JSON.parse(stdout).results.map(({ line, verdict }) => [line, verdict])).toEqual(
    numbers.map((at) => [at + 1, isFalse(at) ? 'contradicted' : 'supported']),
  );
  expect([code, await countTasks()]).toEqual([4, 1000]);
}, 600_000);
