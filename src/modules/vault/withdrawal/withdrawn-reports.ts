import { Injectable } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import type { Provenance } from '../format/manifest.js';
import { standingOf } from '../format/standing.js';
import { noticesInForce } from './notice-log.js';

export interface Withdrawn<Artifact = Provenance> {
  /** The reports that no hold or retention keeps. */
  deletable: Artifact[];
  /** The reports that a hold or their retention keeps. */
  kept: Artifact[];
}

/** Divides withdrawn reports into those that may be deleted and those that must be kept. */
@Injectable()
export class WithdrawnReports {
  constructor(private readonly db: Database) {}

  /** Partitions a project's withdrawn reports that have a receipt, together with `others`. */
  async of(projectId: string, others: Provenance[] = []): Promise<Withdrawn> {
    const receipts = await this.db.rows<{ provenance: Provenance }>(sql`
      SELECT provenance FROM vault_receipts WHERE project_id = ${projectId} AND status = 'withdrawn'`);
    return this.partition(projectId, [...others, ...receipts.map(({ provenance }) => provenance)]);
  }

  /** Reads the notices again, so that a hold placed during a long survey counts. */
  async partition<Artifact extends Provenance>(
    projectId: string,
    artifacts: Artifact[],
  ): Promise<Withdrawn<Artifact>> {
    const { now } = await this.db.one<{ now: Date }>(sql`SELECT now()`);
    const notices = await noticesInForce(this.db, projectId);
    const result: Withdrawn<Artifact> = { deletable: [], kept: [] };
    for (const artifact of artifacts) {
      result[standingOf(artifact, notices, now) === 'deleted' ? 'deletable' : 'kept'].push(
        artifact,
      );
    }
    return result;
  }
}
