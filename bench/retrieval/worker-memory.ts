import { Deployment } from '../../test/support/index.js';
import { Scope } from '../../test/support/scope.js';
import { usageOf } from '../process-usage.js';

/** The resident bytes of a worker process that has indexed the pages and answered the questions. */
export async function workerMemory(pages: Record<string, string>, questions: string[]) {
  const site = await Deployment.start({ role: 'api' });
  try {
    const worker = await site.spawn({ role: 'worker' });
    const scope = new Scope(site.api, 'bench');
    const { code, stderr } = await site.cli(['ingest', site.folder(pages), '--scope', scope.name]);
    if (code !== 0) throw new Error(stderr);
    for (const question of questions) await scope.ask(question);
    return (await usageOf(worker)).megabytes * 2 ** 20;
  } finally {
    await site.stop();
  }
}
