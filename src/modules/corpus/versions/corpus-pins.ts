import { Injectable } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { hasScopes, type Principal } from '../../auth/index.js';
import { readableBy } from '../access/readable-sql.js';
import { memberAt } from '../conditions.js';
import type { PinnedCorpus } from '../documents/document-model.js';
import { SCOPE_NAME } from '../names.js';

/** Pins scopes to corpus versions, so that a task reads the same documents from start to end. */
@Injectable()
export class CorpusPins {
  constructor(private readonly db: Database) {}

  /**
   * The live version of each scope, or the one that `older` names, sorted by scope. A version
   * that is waiting at a gate can be named only with `gated`, which is for its evaluation.
   */
  async pin(
    caller: Pick<Principal, 'projectId' | 'scopes'>,
    scopes: readonly string[],
    older: readonly PinnedCorpus[] = [],
    { gated = false } = {},
  ): Promise<PinnedCorpus[]> {
    const requested = [...new Set(scopes)].sort();
    const named = new Map(older.map(({ scope, version }) => [scope, version]));
    if (named.size < older.length || older.some(({ scope }) => !requested.includes(scope))) {
      throw Problem.invalid(
        'Name at most one version for each scope in corpusScope, and no other.',
      );
    }
    const askable = requested.filter(
      (scope) => SCOPE_NAME.test(scope) && hasScopes(caller, [scope]),
    );
    const found = await this.db.shared.rows<PinnedCorpus>(sql`
      SELECT s.scope, v.version
      FROM unnest(${askable}::text[], ${askable.map((scope) => named.get(scope) ?? null)}::text[])
        AS wanted (scope, version)
      JOIN corpus_scopes s ON s.project_id = ${caller.projectId} AND s.scope = wanted.scope
      JOIN corpus_versions v ON v.version = coalesce(wanted.version, s.live_version)
        AND (v.project_id, v.scope) = (s.project_id, s.scope)
      WHERE (v.live_at IS NOT NULL AND s.deleted_at IS NULL) OR ${gated}`);
    return requested.map((scope) => {
      const pinned = found.find((corpus) => corpus.scope === scope);
      if (!pinned) throw unsupported(scope, named.has(scope));
      return pinned;
    });
  }

  /** The default scopes of a request: those with a live document that the caller may read. */
  async readableScopes(caller: Principal): Promise<string[]> {
    const rows = await this.db.shared.rows<{ scope: string }>(sql`
      SELECT s.scope FROM corpus_scopes s JOIN corpus_versions v ON v.version = s.live_version
      WHERE s.project_id = ${caller.projectId} AND s.deleted_at IS NULL AND EXISTS (
        SELECT FROM corpus_members m WHERE (m.project_id, m.scope) = (s.project_id, s.scope)
          AND ${memberAt(sql`v.number`)} AND ${readableBy(caller, 'm')})
      ORDER BY s.scope`);
    const scopes = rows.map(({ scope }) => scope).filter((scope) => hasScopes(caller, [scope]));
    if (scopes.length > 0) return scopes;
    throw Problem.invalid(
      'There are no documents for you to ask. "footnote ingest" adds some.',
      'UNSUPPORTED_CORPUS_SCOPE',
    );
  }

  /** The live version of every scope of every project, the latest first. */
  allLiveVersions(): Promise<(PinnedCorpus & { projectId: string })[]> {
    return this.db.rows(sql`
      SELECT s.project_id, s.scope, v.version
      FROM corpus_scopes s JOIN corpus_versions v ON v.version = s.live_version
      WHERE s.deleted_at IS NULL
      ORDER BY v.live_at DESC`);
  }
}

function unsupported(scope: string, versionNamed: boolean): Problem {
  const name = JSON.stringify(scope.slice(0, 100));
  return Problem.invalid(
    versionNamed
      ? `The scope ${name} has no such version for you to ask. Leave it out to ask the live one.`
      : `There is no scope ${name} for you to ask. GET /v1/corpora lists yours, and "footnote ingest" makes one.`,
    'UNSUPPORTED_CORPUS_SCOPE',
  );
}
