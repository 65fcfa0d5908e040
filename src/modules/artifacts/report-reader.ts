import { Injectable, Logger } from '@nestjs/common';
import { Database, batched } from '../../common/database/index.js';
import { sha256 } from '../../common/hashing.js';
import { Problem } from '../../common/problem.js';
import type { Principal } from '../auth/index.js';
import { DocumentAccess, type DocumentRef } from '../corpus/index.js';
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

export type ReportLookup = AvailableReport | { state: 'withdrawn' | 'damaged' };

interface Request {
  caller: Principal;
  ref: ArtifactRef;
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

/**
 * Reads stored reports for a caller, checking their hashes and the caller's access. It never
 * writes.
 */
@Injectable()
export class ReportReader {
  private readonly logger = new Logger(ReportReader.name);
  private readonly fromDatabase = batched(async (requests: readonly Request[]) => {
    const stored = await this.store.byHash(requests.map(({ ref }) => ref.sha256));
    return this.authorised(
      requests.map(({ caller, ref }) => ({ caller, lookup: lookupOf(stored.get(ref.sha256)) })),
    );
  });

  constructor(
    private readonly db: Database,
    private readonly store: ArtifactStore,
    private readonly access: DocumentAccess,
    private readonly vault: VaultReader,
  ) {}

  /** By task id. The caller must already be allowed to see the tasks. */
  async read(caller: Principal, refs: ArtifactRef[]): Promise<Map<string, ReportLookup>> {
    const lookups = refs.map(async (ref) => {
      const lookup = await this.fromDatabase({ caller, ref });
      const isDamaged = lookup.state === 'damaged';
      return [ref.taskId, isDamaged ? await this.fromVault({ caller, ref }) : lookup] as const;
    });
    return new Map(await Promise.all(lookups));
  }

  /** This is not batched, so that a slow vault delays no reader of an intact report. */
  private async fromVault({ caller, ref }: Request): Promise<ReportLookup> {
    this.logger.error({
      msg: 'A report is missing or altered in the database',
      taskId: ref.taskId,
    });
    const copy = await this.vault.read(ref);
    if (!Buffer.isBuffer(copy)) return { state: copy };
    const lookup = available(copy, 'vault');
    const withdrawn = await this.access.withdrawn(this.db, caller, documentsOf(lookup));
    return withdrawn.length > 0 ? { state: 'withdrawn' } : lookup;
  }

  private async authorised(
    copies: { caller: Principal; lookup: ReportLookup }[],
  ): Promise<ReportLookup[]> {
    const withdrawn = await this.access.withdrawnFromEach(
      this.db,
      copies.map(({ caller, lookup }) => ({ caller, documents: documentsOf(lookup) })),
    );
    return copies.map(({ lookup }, index) =>
      withdrawn[index]?.length ? { state: 'withdrawn' } : lookup,
    );
  }
}

function lookupOf(stored: RequestedArtifact | undefined): ReportLookup {
  if (stored && (stored.withdrawn || stored.purgedAt)) return { state: 'withdrawn' };
  if (!stored?.bytes || sha256(stored.bytes) !== stored.sha256) return { state: 'damaged' };
  return available(stored.bytes, 'database');
}

function available(bytes: Buffer, source: AvailableReport['source']): AvailableReport {
  return { state: 'available', bytes, source, report: JSON.parse(bytes.toString()) as Report };
}

function documentsOf(lookup: ReportLookup): DocumentRef[] {
  return lookup.state === 'available' ? documentsQuotedIn(lookup.report) : [];
}
