import { Deployment, run } from '../../test/support/index.js';
import { Scope } from '../../test/support/scope.js';

/** The resident bytes of a worker process that has indexed the pages and answered the questions. */
export async function workerMemory(pages: Record<string, string>, questions: string[]) {
  const site = await Deployment.start({ role: 'api' });
  try {
    const worker = await site.spawn({ role: 'worker' });
    const scope = new Scope(site.api, 'bench');
    const { code, stderr } = await site.cli(['ingest', site.folder(pages), '--scope', scope.name]);
    if (code !== 0) throw new Error(stderr);
    for (const question of questions) await scope.ask(question);
    const { stdout: kilobytes } = await run('ps', ['-o', 'rss=', '-p', String(worker.pid)]);
    return Number(kilobytes) * 1024;
  } finally {
    await site.stop();
  }
}
