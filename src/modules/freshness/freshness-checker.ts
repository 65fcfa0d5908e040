import { Injectable } from '@nestjs/common';
import { yieldIfDue } from '../../common/time-slice.js';
import type { Report } from '../artifacts/index.js';
import {
  type Citation,
  cite,
  corpusSetVersion,
  type DocumentRef,
  LiveDocuments,
  type PinnedCorpus,
  spanOf,
  type StoredDocument,
  StoredDocuments,
} from '../corpus/index.js';
import { type CitationState, findElsewhere, isStale, traceQuote } from './trace-quote.js';

export interface CitationFreshness {
  claimId: string;
  state: CitationState;
  before: Citation;
  after: Citation | null;
}

export interface Freshness {
  stale: boolean;
  corpusVersion: string;
  corpora: PinnedCorpus[];
  citations: CitationFreshness[];
}

export interface StoredReport {
  report: Report;
  /** The corpus versions that the report's task pinned. */
  corpora: PinnedCorpus[];
}

/**
 * Compares reports with the live corpus versions. The number of SQL statements does not grow with
 * the number of reports.
 */
@Injectable()
export class FreshnessChecker {
  constructor(
    private readonly live: LiveDocuments,
    private readonly documents: StoredDocuments,
  ) {}

  /**
   * Returns the freshness of each report, in order. It checks no access, because whoever may read a
   * report may read its freshness.
   */
  async check(projectId: string, reports: StoredReport[]): Promise<Freshness[]> {
    if (reports.length === 0) return [];
    const scopes = new Set(reports.flatMap(({ corpora }) => corpora.map(({ scope }) => scope)));
    const live = await this.live.versions(projectId, [...scopes]);
    const cited = reports.flatMap(({ report }) =>
      report.claims.flatMap(({ citations }) => citations),
    );
    const successors = await this.live.successors(projectId, live, cited);
    const successorOf = ({ scope, documentId }: DocumentRef) =>
      successors.find((next) => next.scope === scope && next.documentId === documentId);
    const outdated = cited.filter(
      (citation) => successorOf(citation)?.documentVersion !== citation.documentVersion,
    );
    const stored = await this.load(projectId, [
      ...outdated,
      ...outdated.flatMap((citation) => successorOf(citation) ?? []),
    ]);

    const traced: CitationFreshness[][] = [];
    for (const { report } of reports) {
      const entries: CitationFreshness[] = [];
      for (const { claimId, citations } of report.claims) {
        for (const before of citations) {
          entries.push({
            claimId,
            before,
            ...(await compare(before, successorOf(before), stored)),
          });
        }
      }
      traced.push(entries);
    }
    await this.followMoves(projectId, reports, traced, live, stored);

    return traced.map((citations, at) => {
      const corpora = live.filter(({ scope }) => versionOf(scope, reports[at]?.corpora));
      return {
        stale: citations.some(isStale),
        corpusVersion: corpusSetVersion(corpora),
        corpora,
        citations,
      };
    });
  }

  /** Turns `removed` into `moved` where the text has gone to another document. */
  private async followMoves(
    projectId: string,
    reports: StoredReport[],
    traced: CitationFreshness[][],
    live: PinnedCorpus[],
    stored: Versions,
  ): Promise<void> {
    const removed = traced.flatMap((entries, at) =>
      entries.flatMap((entry) => {
        const citation = entry.before;
        const [from, now] = [
          versionOf(citation.scope, reports[at]?.corpora),
          versionOf(citation.scope, live),
        ];
        const document = stored.get(citation.documentVersion);
        return entry.state === 'removed' && from && now && document
          ? [{ entry, citation, document, from, live: now }]
          : [];
      }),
    );
    const destinations = await this.live.findMovedQuotes(projectId, removed);
    const others = await this.load(projectId, destinations.flat());
    for (const [at, { entry, citation, document }] of removed.entries()) {
      const quoted = { document, span: spanOf(document, citation) };
      for (const { documentVersion } of destinations[at] ?? []) {
        const other = others.get(documentVersion);
        const now = other && (await findElsewhere(quoted, other));
        if (!now) continue;
        Object.assign(entry, { state: 'moved', after: cite(now.document, now.span) });
        break;
      }
    }
  }

  private async load(projectId: string, refs: DocumentRef[]): Promise<Versions> {
    const found = await this.documents.getMany(projectId, refs);
    return new Map(
      found.flatMap((document) => (document ? [[document.documentVersion, document]] : [])),
    );
  }
}

/** Documents by version id, which is unique across scopes and document ids. */
type Versions = Map<string, StoredDocument>;

function versionOf(scope: string, corpora: PinnedCorpus[] = []): string | undefined {
  return corpora.find((corpus) => corpus.scope === scope)?.version;
}

async function compare(
  before: Citation,
  successor: DocumentRef | undefined,
  stored: Versions,
): Promise<Pick<CitationFreshness, 'state' | 'after'>> {
  if (successor?.documentVersion === before.documentVersion)
    return { state: 'current', after: before };
  const [document, later] = [
    stored.get(before.documentVersion),
    stored.get(successor?.documentVersion ?? ''),
  ];
  if (!later) return { state: 'removed', after: null };
  if (!document) {
    // A report brought back from the vault may have outlived the text that it quotes.
    await yieldIfDue();
    const start = later.text.indexOf(before.quote);
    if (start < 0) return { state: 'changed', after: null };
    return { state: 'moved', after: cite(later, { start, end: start + before.quote.length }) };
  }
  const trace = await traceQuote({ document, span: spanOf(document, before) }, later);
  return {
    state: trace.state,
    after: trace.state === 'removed' ? null : cite(trace.now.document, trace.now.span),
  };
}
