import { Injectable, Logger } from '@nestjs/common';
import { Database, together } from '../../common/database/index.js';
import { sha256 } from '../../common/hashing.js';
import { Problem } from '../../common/problem.js';
import type { Principal } from '../auth/index.js';
import { DocumentAccess } from '../corpus/index.js';
import { VaultReader } from '../vault/index.js';
import { ArtifactStore, type RequestedArtifact } from './artifact-store.js';
import { documentsQuotedIn } from './report-quotes.js';
import type { Report } from './report.js';

export interface ArtifactRef {
  projectId: string;
  taskId: string;
  sha256: string;
}

export interface AvailableReport {
  state: 'available';
  bytes: Buffer;
  report: Report;
  /** `vault` is a degraded read: the database's copy is missing or altered. */
  source: 'database' | 'vault';
}

export type Reading = AvailableReport | { state: 'withdrawn' | 'damaged' };

interface Request {
  caller: Principal;
  refs: ArtifactRef[];
}

export function unavailable(state: 'withdrawn' | 'damaged'): Problem {
  return state === 'withdrawn'
    ? new Problem(
        410,
        'EVIDENCE_WITHDRAWN',
        'The report has been withdrawn, or quotes a document that has been erased or closed to you. Ask the question again.',
      )
    : new Problem(
        503,
        'ARTIFACT_DAMAGED',
        'The stored report is missing or altered, so it is not served. Tell an operator, or ask again.',
      );
}

/** The only way by which a stored report reaches a caller. It never writes. */
@Injectable()
export class ReportReader {
  private readonly logger = new Logger(ReportReader.name);
  private readonly readTogether = together((requests: readonly Request[]) =>
    this.readAll(requests),
  );

  constructor(
    private readonly db: Database,
    private readonly store: ArtifactStore,
    private readonly access: DocumentAccess,
    private readonly vault: VaultReader,
  ) {}

  /** By task id. The caller must already be allowed to see the tasks. */
  async read(caller: Principal, refs: ArtifactRef[]): Promise<Map<string, Reading>> {
    return refs.length === 0 ? new Map() : this.readTogether({ caller, refs });
  }

  private async readAll(requests: readonly Request[]): Promise<Map<string, Reading>[]> {
    const stored = await this.store.byHash(
      requests.flatMap(({ refs }) => refs.map((ref) => ref.sha256)),
    );
    const copies = await Promise.all(
      requests.flatMap((request) =>
        request.refs.map(async (ref) => {
          const reading = await this.intactCopy(ref, stored.get(ref.sha256));
          const documents = reading.state === 'available' ? documentsQuotedIn(reading.report) : [];
          return { request, taskId: ref.taskId, reading, caller: request.caller, documents };
        }),
      ),
    );
    const withdrawn = await this.access.withdrawnFromEach(this.db, copies);
    const readings = new Map(requests.map((request) => [request, new Map<string, Reading>()]));
    copies.forEach(({ request, taskId, reading }, index) => {
      readings
        .get(request)
        ?.set(taskId, withdrawn[index]?.length ? { state: 'withdrawn' } : reading);
    });
    return [...readings.values()];
  }

  private async intactCopy(
    ref: ArtifactRef,
    stored: RequestedArtifact | undefined,
  ): Promise<Reading> {
    if (stored && (stored.withdrawn || stored.purgedAt)) return { state: 'withdrawn' };
    if (stored?.bytes && sha256(stored.bytes) === ref.sha256)
      return available(stored.bytes, 'database');
    this.logger.error({
      msg: 'A report is missing or altered in the database',
      taskId: ref.taskId,
    });
    const copy = await this.vault.read(ref);
    return Buffer.isBuffer(copy) ? available(copy, 'vault') : { state: copy };
  }
}

function available(bytes: Buffer, source: AvailableReport['source']): AvailableReport {
  return { state: 'available', bytes, source, report: JSON.parse(bytes.toString()) as Report };
}
