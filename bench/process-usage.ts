import { run } from '../test/support/index.js';

/** CPU time moves much less than wall time when the machine has other work. */
export async function usageOf({ pid }: { pid: number }) {
  const { stdout } = await run('ps', ['-o', 'rss=,time=', '-p', String(pid)]);
  const [kilobytes, time = ''] = stdout.trim().split(/\s+/);
  const cpuSeconds = time.split(':').reduce((sum, part) => 60 * sum + Number(part), 0);
  return { megabytes: Number(kilobytes) / 1024, cpuSeconds };
}
