import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { GitServer } from '../support/git-server.js';
import { accepted, DEFAULT_SCOPE, type Deployment, eventually } from '../support/index.js';
import { killWorkerAt } from './faults.js';
import { RetryingClient } from './retrying-client.js';
import { sha256 } from './sha256.js';
import type { Subsystem } from './subsystem.js';

const LASTING_PAGES = 8;
const SECTIONS = 5;
const COMMIT_EVERY_MS = 1500;

const pathOf = (number: number) => `depot-${number}.md`;

/** The first section never changes, so each new version of a page can reuse one vector. */
function page(number: number, revision: number): string {
  const sections = Array.from(
    { length: SECTIONS },
    (_, at) => `## Shelf ${at}\n\nShelf ${at} of depot ${number} holds ${at * revision} crates.`,
  );
  return `${sections.join('\n\n')}\n`;
}

/** A git repository that changes and is synced throughout, into the scope that the questions search. */
export class GitSource implements Subsystem {
  readonly env = { FOOTNOTE_SOURCE_ALLOWED_NETWORKS: '127.0.0.1/32' };
  readonly faults = {
    'kill a worker before a sync commits': killWorkerAt('corpus.before-publish-commit'),
    'kill a worker after a sync commits': killWorkerAt('ingestion.published'),
  };
  /** The hash of every file, for each commit in order. */
  private readonly commits = new Map<string, Record<string, string>>();
  private readonly acceptedSyncs = new Set<string>();
  private files: Record<string, string> = {};
  private sourceId = '';

  private constructor(private readonly git: GitServer) {}

  static async start(): Promise<GitSource> {
    const source = new GitSource(await GitServer.start({}));
    const numbers = Array.from({ length: LASTING_PAGES + 1 }, (_, number) => number);
    source.commit(Object.fromEntries(numbers.map((number) => [pathOf(number), page(number, 1)])));
    return source;
  }

  async prepare(site: Deployment): Promise<void> {
    const added = await site.api.post('/v1/sources', { scope: DEFAULT_SCOPE, url: this.git.url });
    this.sourceId = accepted(added).sourceId;
    const synced = `SELECT FROM ingestions WHERE status = 'succeeded' AND source_id IS NOT NULL`;
    await eventually(async () => (await site.sql(synced)).length > 0);
  }

  /** Each commit adds a page, changes one and removes one, so half a commit would be noticed. */
  async drive(site: Deployment, signal: AbortSignal): Promise<void> {
    const client = new RetryingClient(site);
    for (let revision = 2; !signal.aborted; revision++) {
      const [changed, added] = [revision % LASTING_PAGES, LASTING_PAGES + revision - 1];
      this.commit({
        [pathOf(added - 1)]: null,
        [pathOf(changed)]: page(changed, revision),
        [pathOf(added)]: page(added, 1),
      });
      const { ingestionId } = await client.post(`/v1/sources/${this.sourceId}/syncs`);
      this.acceptedSyncs.add(ingestionId);
      await sleep(COMMIT_EVERY_MS);
    }
  }

  async check(site: Deployment): Promise<string[]> {
    const syncs = await site.sql('SELECT * FROM ingestions WHERE source_id IS NOT NULL');
    const versions = await site.sql(`
      SELECT version, git_commit, version IN (SELECT live_version FROM corpus_scopes) AS is_live, (
        SELECT json_object_agg(document_id, source_sha256)
        FROM corpus_members m JOIN document_versions USING (project_id, scope, document_id, document_version)
        WHERE document_id LIKE 'depot-%' AND int4range(from_number, until_number) @> v.number
      ) AS files
      FROM corpus_versions v WHERE git_commit IS NOT NULL ORDER BY number`);
    const storedTwice = await site.sql(`
      SELECT document_id FROM document_versions GROUP BY scope, document_id, source_sha256
      HAVING count(*) > 1`);
    const order = [...this.commits.keys()];
    const violations = storedTwice.map(({ document_id }) => `${document_id} was stored twice`);

    for (const id of this.acceptedSyncs) {
      if (!syncs.some((sync) => sync.id === id)) violations.push(`${id} was accepted and is gone`);
    }
    for (const { id, status, finished_at, corpus_version } of syncs) {
      if (finished_at === null) violations.push(`${id} has not ended`);
      else if ((status === 'succeeded') !== (corpus_version !== null))
        violations.push(`${id} is ${status} with the version ${corpus_version}`);
    }
    for (const [at, { version, git_commit: commit, files }] of versions.entries()) {
      const publishers = syncs.filter(
        (sync) => sync.corpus_version === version && sync.previous_version !== version,
      );
      const rules = {
        'differs from its commit': isDeepStrictEqual(files, this.commits.get(commit)),
        'was not published by exactly one sync': publishers.length === 1,
        'repeats a commit, or goes back to one':
          order.indexOf(commit) > order.indexOf(versions[at - 1]?.git_commit),
      };
      for (const [violation, holds] of Object.entries(rules))
        if (!holds) violations.push(`${version} ${violation}`);
    }
    if (versions.find(({ is_live }) => is_live)?.git_commit !== order.at(-1))
      violations.push('the last commit is not live');
    return violations;
  }

  async figures(site: Deployment) {
    const [figures] = await site.sql(`
      SELECT (SELECT count(*)::int FROM ingestions WHERE source_id IS NOT NULL) AS syncs,
        (SELECT count(*)::int FROM corpus_versions WHERE git_commit IS NOT NULL) AS versions`);
    return { commits: this.commits.size, ...figures };
  }

  stop(): Promise<void> {
    return this.git.stop();
  }

  private commit(changes: Record<string, string | null>): void {
    this.files = { ...this.files };
    for (const [path, text] of Object.entries(changes)) {
      if (text === null) delete this.files[path];
      else this.files[path] = sha256(text);
    }
    this.commits.set(this.git.commit(changes), this.files);
  }
}
