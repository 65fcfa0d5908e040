import { Injectable } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import type { Provenance } from '../format/manifest.js';
import { standingOf } from '../format/standing.js';
import { noticesInForce } from './notice-log.js';

export interface Withdrawn<Artifact = Provenance> {
  /** Nothing forbids deleting them. */
  gone: Artifact[];
  /** A hold or their retention keeps them. */
  kept: Artifact[];
}

@Injectable()
export class WithdrawnReports {
  constructor(private readonly db: Database) {}

  /** Those that have a receipt, together with `others`. */
  async of(projectId: string, others: Provenance[] = []): Promise<Withdrawn> {
    const receipts = await this.db.rows<{ provenance: Provenance }>(sql`
      SELECT provenance FROM vault_receipts WHERE project_id = ${projectId} AND status = 'withdrawn'`);
    return this.sort(projectId, [...others, ...receipts.map(({ provenance }) => provenance)]);
  }

  /** By the notices as they are now, so that a hold placed during a long search counts. */
  async sort<Artifact extends Provenance>(
    projectId: string,
    artifacts: Artifact[],
  ): Promise<Withdrawn<Artifact>> {
    const { now } = await this.db.one<{ now: Date }>(sql`SELECT now()`);
    const notices = await noticesInForce(this.db, projectId);
    const sorted: Withdrawn<Artifact> = { gone: [], kept: [] };
    for (const artifact of artifacts) {
      sorted[standingOf(artifact, notices, now) === 'deleted' ? 'gone' : 'kept'].push(artifact);
    }
    return sorted;
  }
}
