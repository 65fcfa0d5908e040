import { OperatorError } from '../../common/operator-error.js';
import { Problem } from '../../common/problem.js';
import type { Schema, ServiceClient } from '../client/index.js';
import { printNote } from '../output/index.js';
import { poll } from '../poll.js';

/** A log gets a line this often, where a terminal rewrites its one line. */
const LOGGED_EVERY_MS = 10_000;
/** With no progress for this long, no worker is running or a model server is not answering. */
const STALLED_AFTER_MS = 180_000;

/**
 * Shows model downloads and embedding until the scope is ready for dense search or `deadline` has
 * passed, and then prints its state. It never fails, since the scope can already be searched by
 * words.
 */
export async function awaitEmbedding(
  client: ServiceClient,
  scope: string,
  deadline = Infinity,
): Promise<void> {
  let shown = { summary: '', at: -Infinity };
  const progressOf = ({ status, summary }: Schema<'ModelReadiness'>) => {
    const now = Date.now();
    const isDue = process.stderr.isTTY || now - shown.at >= LOGGED_EVERY_MS;
    if (status !== 'preparing' || now >= deadline) return false;
    if (isDue && summary !== shown.summary) shown = { summary, at: now };
    return now - shown.at < STALLED_AFTER_MS && shown.summary;
  };
  const read = () => client.get('/v1/model-readiness', { query: { scope } });
  const readiness = await poll(read, progressOf).catch((error: unknown) => {
    // The scope has no live version, or the service is stopping.
    if (error instanceof Problem || error instanceof OperatorError) return null;
    throw error;
  });
  if (readiness?.status === 'preparing') {
    const lacksModel = readiness.models.some(({ status }) => status !== 'ready');
    const meanwhile = lacksModel ? ', and answers lean on words meanwhile' : '';
    printNote(`${readiness.summary} That goes on in the background${meanwhile}.`);
  } else if (readiness && (readiness.status === 'unavailable' || shown.summary)) {
    printNote(readiness.summary);
  }
}
