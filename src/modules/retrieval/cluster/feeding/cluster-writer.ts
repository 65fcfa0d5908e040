import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Database } from '../../../../common/database/index.js';
import { faultPoint } from '../../../../common/fault-points.js';
import { Periodic } from '../../../../common/periodic.js';
import { threadPool } from '../../../../common/thread-pool.js';
import { chunkIdOf, type StoredDocument, StoredDocuments } from '../../../corpus/index.js';
import { StoredVectors } from '../../dense/stored-vectors.js';
import { ClusterClient } from '../client/cluster-client.js';
import { type ClusterIndex, ClusterIndexes } from '../cluster-indexes.js';
import { entryOf, type Stamp, vectorIndexOf, WORDS_INDEX } from '../entries/index-layout.js';
import type { DocumentEntries } from '../entries/word-entries.js';
import type { Unwritten } from './cluster-backlog.js';
import { type Claim, CLAIM_MS, ClusterLedger } from './cluster-ledger.js';

/** Copies one batch of documents, or of their vectors, from Postgres to the cluster. */
@Injectable()
export class ClusterWriter implements OnApplicationShutdown {
  private readonly analyser = threadPool<[StoredDocument, Stamp][], DocumentEntries[]>(
    new URL('../entries/word-entries.worker.js', import.meta.url),
    { maxThreads: 1 },
  );

  constructor(
    private readonly db: Database,
    private readonly client: ClusterClient,
    private readonly indexes: ClusterIndexes,
    private readonly ledger: ClusterLedger,
    private readonly documents: StoredDocuments,
    private readonly vectors: StoredVectors,
  ) {}

  async writeWords(batch: Unwritten[]): Promise<void> {
    const index = await this.indexes.ensure(WORDS_INDEX, null);
    await this.write(index, batch, (claims) => this.analyse(claims));
  }

  async writeVectors(space: string, batch: Unwritten[]): Promise<void> {
    const versions = batch.map(({ documentVersion }) => documentVersion);
    const stored = await this.vectors.ofDocuments(space, versions);
    const dimensions = [...stored.values()][0]?.[0]?.vector.length;
    if (dimensions === undefined) return;
    const index = await this.indexes.ensure(vectorIndexOf(space), dimensions);
    const entriesOf = (claim: Claim) =>
      (stored.get(claim.documentVersion) ?? [])
        // Another width came from another model under the same name, and all zeros have no cosine.
        .filter(({ vector }) => vector.length === index.dimensions && vector.some(Boolean))
        .map(({ position, vector }) =>
          entryOf(claim, chunkIdOf(claim.documentVersion, position), { vector: [...vector] }),
        );
    await this.write(index, batch, (claims) =>
      claims.map((claim) => ({ number: claim.number, entries: entriesOf(claim), length: 0 })),
    );
  }

  async onApplicationShutdown(): Promise<void> {
    await this.analyser.destroy();
  }

  private async write(
    { name, alias, dimensions }: ClusterIndex,
    batch: Unwritten[],
    entriesOf: (claims: Claim[]) => DocumentEntries[] | Promise<DocumentEntries[]>,
  ): Promise<void> {
    const { db, ledger } = this;
    const claims = await db.statement((tx) => ledger.claim(tx, name, batch));
    if (claims.length === 0) return;
    const renewal = new Periodic(ClusterWriter.name, CLAIM_MS / 3, () =>
      db.statement((tx) => ledger.renew(tx, name, claims)),
    );
    const subject = `${dimensions ? 'vectors' : 'words'} of ${claims[0]?.scope}`;
    renewal.start();
    try {
      const written = await entriesOf(claims);
      await faultPoint('cluster.before-write', subject);
      await this.client.write(
        alias,
        written.flatMap(({ entries }) => entries),
      );
      await faultPoint('cluster.before-confirm', subject);
      await renewal.stop();
      await db.transaction((tx) => ledger.confirm(tx, name, written));
    } finally {
      await renewal.stop();
      await db.statement((tx) => ledger.release(tx, name, claims));
    }
  }

  /** Leaves out a document that was erased a moment ago. */
  private async analyse(claims: Claim[]): Promise<DocumentEntries[]> {
    const stamps = new Map(claims.map((claim) => [claim.documentVersion, claim]));
    const analysed: DocumentEntries[] = [];
    for (const projectId of new Set(claims.map((claim) => claim.projectId))) {
      const refs = claims.filter((claim) => claim.projectId === projectId);
      for await (const documents of this.documents.inBatches(projectId, refs)) {
        const stamped = documents.map((document): [StoredDocument, Stamp] => [
          document,
          stamps.get(document.documentVersion) as Stamp,
        ]);
        analysed.push(...(await this.analyser.run(stamped)));
      }
    }
    return analysed;
  }
}
