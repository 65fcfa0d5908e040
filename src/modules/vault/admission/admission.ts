import { LRUCache } from 'lru-cache';
import { sha256 } from '../../../common/hashing.js';
import { findCredential } from '../../../common/secrets/credentials.js';
import type { DocumentRef } from '../../corpus/index.js';

const CACHED_VERSIONS = 50_000;

export type TerminalState = 'completed' | 'no_answer';

export interface Source extends DocumentRef {
  text: string;
}

export interface ExaminedSource extends Source {
  sha256: string;
  bytes: number;
}

export interface Refusal {
  code: 'CREDENTIAL_FOUND' | 'UNCLASSIFIED';
  /** A sentence for operators. It never quotes the report or a document. */
  detail: string;
}

export interface Admitted {
  admitted: true;
  report: { sha256: string; bytes: number };
  runId: string;
  state: TerminalState;
  sources: ExaminedSource[];
}

export type AdmissionVerdict = Admitted | { admitted: false; refusal: Refusal };

/** The fields of a report that admission reads. The `artifacts` module has validated the rest. */
interface ReportOutline {
  schemaVersion: number;
  taskId: string;
  runId: string;
  status: string;
  question: string;
  answer: string | null;
  claims: { text: string; citations: DocumentRef[] }[];
  leads: DocumentRef[];
}

const STATES = new Map<unknown, TerminalState>([
  ['answered', 'completed'],
  ['no_answer', 'no_answer'],
]);

/**
 * Decides whether a report may enter the vault: it must have a known schema and hold no credential.
 * Each document version is hashed and scanned only once.
 */
export class Admission {
  private readonly examined = new LRUCache<
    string,
    { sha256: string; bytes: number; credential: string | undefined }
  >({ max: CACHED_VERSIONS });

  /** Admits or refuses a report. Of `documents`, only those that it quotes are admitted with it. */
  judge(taskId: string, report: Buffer, documents: readonly Source[]): AdmissionVerdict {
    const outline = outlineOf(report);
    const state = STATES.get(outline?.status);
    if (!outline || !state || outline.taskId !== taskId) {
      return refused('UNCLASSIFIED', 'It is not the final report of this task in a known schema.');
    }
    // Quotes are scanned with their documents. This scans the text that a person or a model wrote.
    const inReport = findCredential(outline.ownWords);
    if (inReport)
      return refused('CREDENTIAL_FOUND', `The report holds a credential (${inReport}).`);

    const sources: ExaminedSource[] = [];
    for (const { scope, documentId, documentVersion } of outline.quoted) {
      if (sources.some((source) => source.documentVersion === documentVersion)) continue;
      const text = documents.find((document) => document.documentVersion === documentVersion)?.text;
      const name = `${scope}/${documentId}`;
      if (text === undefined) return refused('UNCLASSIFIED', `The text of ${name} is not at hand.`);
      const { credential, ...identity } = this.examine(documentVersion, text);
      if (credential)
        return refused('CREDENTIAL_FOUND', `${name} holds a credential (${credential}).`);
      sources.push({ scope, documentId, documentVersion, text, ...identity });
    }
    const identity = { sha256: sha256(report), bytes: report.length };
    return { admitted: true, report: identity, runId: outline.runId, state, sources };
  }

  /**
   * Hashes and scans a document. The version id is a safe cache key, since it covers the project,
   * the path and the content.
   */
  private examine(documentVersion: string, text: string) {
    const result = this.examined.get(documentVersion) ?? {
      sha256: sha256(text),
      bytes: Buffer.byteLength(text),
      credential: findCredential(text),
    };
    this.examined.set(documentVersion, result);
    return result;
  }
}

/** Returns undefined for bytes that are not a report of schema version 1. */
function outlineOf(report: Buffer) {
  try {
    const { schemaVersion, taskId, runId, status, question, answer, claims, leads } = JSON.parse(
      report.toString(),
    ) as ReportOutline;
    if (schemaVersion !== 1) return undefined;
    const ownWords = [question, answer, ...claims.map(({ text }) => text)].join('\n');
    const quoted = [...claims.flatMap(({ citations }) => citations), ...leads];
    return { taskId, runId, status, ownWords, quoted };
  } catch {
    return undefined;
  }
}

function refused(code: Refusal['code'], detail: string): AdmissionVerdict {
  return { admitted: false, refusal: { code, detail } };
}
