import { readinessOf, WITH_SMALLEST_MODEL } from '../support/built-in-models.js';
import { type Deployment, eventually } from '../support/index.js';
import { killWorkerAt } from './faults.js';
import type { Subsystem } from './subsystem.js';

/** A lease on a text lasts 9 seconds, and is renewed every 3. */
const MIN_LEASE_MS = 6000;

/** One worker's attempt to embed one text. */
export interface Attempt {
  text: string;
  pid: number;
  startedAt: number;
  storedAt?: number;
}

/** Built-in models, which embed every question and whatever a source publishes. */
export class BuiltInModels implements Subsystem {
  readonly env;
  readonly faults;
  readonly preload = new URL('log-embeddings.js', import.meta.url);

  /** Without a source, nothing is embedded during the faults but questions. */
  constructor(which: 'smallest' | 'default', { hasSource }: { hasSource: boolean }) {
    this.env = which === 'smallest' ? WITH_SMALLEST_MODEL : { FOOTNOTE_MODELS: 'on' };
    this.faults = hasSource
      ? { 'kill a worker before it stores vectors': killWorkerAt('embedding.before-store') }
      : {};
  }

  prepare(site: Deployment) {
    const isReady = async () => (await readinessOf(site.api)).status === 'ready';
    return eventually(isReady, { timeoutMs: 600_000, intervalMs: 500 });
  }

  async check(site: Deployment): Promise<string[]> {
    const incomplete = await site.sql(`
      SELECT document_id FROM corpus_members m JOIN embedded_scopes e USING (project_id, scope)
      WHERE until_number IS NULL AND space <> 'languages' AND chunks <> (
        SELECT count(*) FROM chunk_vectors WHERE (document_version, space) = (m.document_version, e.space))`);
    const leases = await site.sql('SELECT FROM embedding_leases');
    return [
      ...incomplete.map(({ document_id }) => `${document_id} lacks vectors`),
      ...(leases.length > 0 ? ['a lease on a text was never released'] : []),
      ...embeddedTwice(attemptsIn(site)),
    ];
  }

  async figures(site: Deployment) {
    const attempts = attemptsIn(site);
    const [{ hybridAnswers }] = await site.sql(`
      SELECT count(*)::int AS "hybridAnswers" FROM artifacts
      WHERE convert_from(bytes, 'UTF8')::json->'retrievalEvidence'->>'mode' = 'hybrid'`);
    return {
      hybridAnswers,
      textsEmbedded: attempts.length,
      textsInterrupted: attempts.filter(({ storedAt }) => !storedAt).length,
      workersThatEmbedded: new Set(attempts.map(({ pid }) => pid)).size,
    };
  }
}

/**
 * A text may be embedded again only if a fault kept the earlier vector from being stored, or held
 * it up for so long that its lease expired.
 */
export function embeddedTwice(attempts: Attempt[]): string[] {
  const repeats = (earlier: Attempt, later: Attempt) =>
    later !== earlier &&
    later.text === earlier.text &&
    later.startedAt >= earlier.startedAt &&
    earlier.storedAt !== undefined &&
    (later.startedAt > earlier.storedAt || later.startedAt < earlier.startedAt + MIN_LEASE_MS);
  return attempts
    .filter((later) => attempts.some((earlier) => repeats(earlier, later)))
    .map(({ text }) => `${text} was embedded twice`);
}

function attemptsIn(site: Deployment): Attempt[] {
  const logged = (message: string) =>
    site.processes
      .flatMap(({ logs }) => logs.filter(({ msg }) => msg === message))
      .flatMap(({ attempts, at }) => attempts.map((attempt) => ({ attempt, at })));
  const storedAt = new Map(
    logged('Embedding stored').map(({ attempt, at }) => [JSON.stringify(attempt), at]),
  );
  return logged('Embedding started').map(({ attempt }) => ({
    ...attempt,
    storedAt: storedAt.get(JSON.stringify(attempt)),
  }));
}
