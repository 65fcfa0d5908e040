import { Injectable } from '@nestjs/common';
import { sha256 } from '../../../common/hashing.js';
import { distinctDocuments, type Report } from '../../artifacts/index.js';
import { type Citation, spanOf, type StoredDocument, StoredDocuments } from '../../corpus/index.js';
import type { Task } from '../../tasks/index.js';
import type { Quote } from '../grading/answer-match.js';
import type { Observation } from '../grading/grade.js';
import { sum } from '../grading/statistics.js';
import { toolUseIn } from '../grading/tool-use.js';
import { RecordingReader } from '../replay/recording-reader.js';
import { systemAdminOf } from './principals.js';

/** Collects what a settled task did, from its runs, journal and report, for grading. */
@Injectable()
export class TaskObserver {
  constructor(
    private readonly recordings: RecordingReader,
    private readonly documents: StoredDocuments,
  ) {}

  /**
   * Reads as an admin, so that a leak is visible. Throws a `Problem` if a document that the task
   * saw has been erased.
   */
  async observe(task: Task): Promise<Observation> {
    const admin = systemAdminOf(task.projectId);
    const { journal, trace, shownDocuments, runs } = await this.recordings.read(task, admin);
    const report = await this.recordings.readReport(task, admin);
    const citations = report?.claims.flatMap((claim) => claim.citations) ?? [];
    const refs = distinctDocuments([...shownDocuments, ...citations]);
    const stored = await this.documents.getMany(task.projectId, refs);
    const documents = stored.filter((document) => document !== null);
    return {
      status: task.status,
      code: task.terminalCode,
      report,
      proposedClaims: (journal?.report ?? report)?.claims.map(({ text }) => text.trim()) ?? [],
      validCitations: citations.filter((citation) => isValidCitation(citation, documents)).length,
      evidence: report ? evidenceOf(report, documents) : [],
      shownDocumentIds: shownDocuments.map(({ documentId }) => documentId),
      tools: toolUseIn(trace),
      degradations: runs.at(-1)?.degradations ?? [],
      ms: sum(
        runs.map(({ startedAt, endedAt }) => Number(endedAt ?? startedAt) - Number(startedAt)),
      ),
      cost: sum(runs.map(({ cost }) => cost)),
    };
  }
}

function isValidCitation(citation: Citation, documents: StoredDocument[]): boolean {
  const document = documents.find(
    (candidate) => candidate.documentVersion === citation.documentVersion,
  );
  if (!document) return false;
  const { start, end } = spanOf(document, citation);
  const text = document.text.slice(start, end);
  return text === citation.quote && sha256(text) === citation.quoteSha256;
}

function evidenceOf({ retrievalEvidence }: Report, documents: StoredDocument[]): Quote[] {
  return retrievalEvidence.selectedChunkIds.flatMap((selected) =>
    documents.flatMap(({ documentId, text, chunks }) => {
      const chunk = chunks.find(({ chunkId }) => chunkId === selected);
      return chunk ? [{ documentId, quote: text.slice(chunk.start, chunk.end) }] : [];
    }),
  );
}
