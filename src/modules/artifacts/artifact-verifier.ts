import { Injectable } from '@nestjs/common';
import {
  type PinnedCorpus,
  spanOf,
  type StoredDocument,
  StoredDocuments,
} from '../corpus/index.js';
import { ArtifactStore } from './artifact-store.js';
import { assertResolves, InvalidReport, openReport, type ReportOwner } from './report-check.js';
import { documentsQuotedIn, quotesIn } from './report-quotes.js';
import type { Report } from './report.js';

export interface VerifiedArtifact {
  sha256: string;
  bytes: Buffer;
  report: Report;
  /** Every document that the report quotes. */
  documents: StoredDocument[];
}

@Injectable()
export class ArtifactVerifier {
  constructor(
    private readonly store: ArtifactStore,
    private readonly documents: StoredDocuments,
  ) {}

  /**
   * Reads a run's artifact back from the store, and verifies its hash, schema, owner and quotes.
   * Resolves to undefined if the run wrote none, and throws `InvalidReport` if a check fails.
   */
  async verify(
    projectId: string,
    owner: ReportOwner,
    corpora: PinnedCorpus[],
  ): Promise<VerifiedArtifact | undefined> {
    const stored = await this.store.ofRun(owner.runId);
    if (!stored) return undefined;
    const { sha256, bytes } = stored;
    if (!bytes) throw new InvalidReport('The report has been purged.');
    const report = openReport(bytes, sha256, owner);
    const documents = (await this.documents.getMany(projectId, documentsQuotedIn(report)))
      .filter((document) => document !== null)
      .filter((document) => corpora.some(({ scope }) => scope === document.scope));
    for (const citation of quotesIn(report)) {
      const document = documents.find(
        ({ documentVersion }) => documentVersion === citation.documentVersion,
      );
      const span = document && spanOf(document, citation);
      assertResolves(citation, document?.text.slice(span?.start, span?.end));
    }
    return { sha256, bytes, report, documents };
  }
}
