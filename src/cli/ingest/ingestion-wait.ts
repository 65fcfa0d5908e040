import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE, SECOND } from '../../common/durations.js';
import { OperatorError } from '../../common/operator-error.js';
import { Problem } from '../../common/problem.js';
import { UnreachableError } from '../client/connection.js';
import type { Schema, ServiceClient } from '../client/index.js';
import { StatusLine, printNote } from '../output/index.js';

type Ingestion = Schema<'Ingestion'>;

/** How long to wait for the service to come back, or for a worker to take the job. */
const MAX_WAIT_MS = 10 * MINUTE;
/** A log gets a line this often, where a terminal rewrites its one line. */
const LOGGED_EVERY_MS = 10 * SECOND;
const PAUSE_MS = { first: 40, longest: 1000 };

const STEP_LABELS = { fetching: 'Fetching', parsing: 'Reading', publishing: 'Publishing' };

/** Sends a request that is safe to repeat until a service that is restarting answers it. */
export async function throughRestart<Reply>(send: () => Promise<Reply>): Promise<Reply> {
  const deadline = Date.now() + MAX_WAIT_MS;
  for (let tries = 0; ; tries++) {
    try {
      return await send();
    } catch (error) {
      const isUnavailable =
        error instanceof UnreachableError || (error instanceof Problem && error.status > 500);
      if (!isUnavailable || Date.now() > deadline) throw error;
      if (tries === 1) printNote('Waiting for Footnote to come back.');
      await sleep(PAUSE_MS.longest);
    }
  }
}

/** Shows an ingestion's progress until it ends, or reopens because it needs more files. */
export async function awaitIngestion(
  client: ServiceClient,
  started: Ingestion,
): Promise<Ingestion> {
  const { ingestionId } = started;
  const line = new StatusLine();
  const began = Date.now();
  let loggedAt = began;
  let ingestion = started;
  try {
    for (let pause = PAUSE_MS.first; ['queued', 'running'].includes(ingestion.status);) {
      const isLate = ingestion.status === 'queued' && Date.now() > began + MAX_WAIT_MS;
      if (isLate && !(await isQueuedBehindSync(client, ingestion))) {
        throw new OperatorError(
          `No worker has taken ${ingestionId}. It stays queued, and will run when one does.`,
        );
      }
      if (process.stderr.isTTY || Date.now() - loggedAt >= LOGGED_EVERY_MS) {
        line.show(progressOf(ingestion));
        loggedAt = Date.now();
      }
      await sleep(pause);
      pause = Math.min(1.1 * pause, PAUSE_MS.longest);
      ingestion = await throughRestart(() =>
        client.get('/v1/ingestions/{ingestionId}', { path: { ingestionId } }),
      );
    }
    return ingestion;
  } finally {
    line.clear();
  }
}

/** A sync waits for as long as an earlier one of its source runs. */
async function isQueuedBehindSync(client: ServiceClient, { sourceId, createdAt }: Ingestion) {
  if (sourceId === null) return false;
  const { activeSync, lastSync } = await throughRestart(() =>
    client.get('/v1/sources/{sourceId}', { path: { sourceId } }),
  );
  const freeSince = Date.parse(lastSync?.finishedAt ?? createdAt);
  return activeSync?.status === 'running' || Date.now() < freeSince + MAX_WAIT_MS;
}

export function progressOf({ step, done, total }: Ingestion): string {
  if (!step) return 'Waiting for a worker';
  return step === 'publishing' || total === 0
    ? STEP_LABELS[step]
    : `${STEP_LABELS[step]} ${done}/${total}`;
}
