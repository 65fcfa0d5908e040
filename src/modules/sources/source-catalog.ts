import { Injectable } from '@nestjs/common';
import { type Page, readPage } from '../../common/api/index.js';
import { Database, type Queryable, sql } from '../../common/database/index.js';
import { Problem } from '../../common/problem.js';
import { type Principal, hasScopes } from '../auth/index.js';
import type { SourceQuery } from './api/source.inputs.js';
import type { SourceView } from './api/source.views.js';
import { IngestionCatalog } from './ingestions/ingestion-catalog.js';
import { type Source, findSource, sourcesWhere } from './source-rows.js';

/** Reads sources for a curator, with their last result and without their secrets. */
@Injectable()
export class SourceCatalog {
  constructor(
    private readonly db: Database,
    private readonly ingestions: IngestionCatalog,
  ) {}

  async list(caller: Principal, query: SourceQuery): Promise<Page<SourceView>> {
    const scopes = query.scope ? [query.scope] : (caller.scopes ?? null);
    const { items, nextCursor } = await readPage<Source>(
      query,
      ({ sourceId }) => sourceId,
      (take, after = '') =>
        sourcesWhere(
          this.db,
          sql`project_id = ${caller.projectId} AND id > ${after}
            AND (scope = ANY(${scopes}::text[])) IS NOT FALSE`,
          sql`LIMIT ${take}`,
        ),
    );
    const views = [];
    for (const source of items) views.push(await this.viewOf(caller, source));
    return { items: views, nextCursor };
  }

  async view(caller: Principal, sourceId: string, db: Queryable = this.db): Promise<SourceView> {
    return this.viewOf(caller, await this.get(caller, sourceId, db), db);
  }

  async get(caller: Principal, sourceId: string, db: Queryable = this.db): Promise<Source> {
    const source = await findSource(db, sourceId);
    if (source?.projectId === caller.projectId && hasScopes(caller, [source.scope])) return source;
    throw sourceNotFound();
  }

  private async viewOf(caller: Principal, source: Source, db: Queryable = this.db) {
    const { sourceId, scope, name, kind, url, options, labels, acl, schedule, paused } = source;
    const { credentialNames: credentials, nextSyncAt, createdAt } = source;
    return {
      ...{ sourceId, scope, name, kind, url, options, credentials, labels, acl, schedule, paused },
      ...{ nextSyncAt, createdAt },
      ...(await this.ingestions.ofSource(db, caller, source)),
    };
  }
}

export function sourceNotFound(): Problem {
  return Problem.notFound('SOURCE_NOT_FOUND', 'No such source. GET /v1/sources lists them.');
}
