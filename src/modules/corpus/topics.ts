import { defineTopic } from '../outbox/index.js';
import type { DocumentKey } from './documents/document-identity.js';

export interface CorpusPublished {
  projectId: string;
  scope: string;
  version: string;
  /** The version that was live before. */
  previousVersion: string | null;
}

export interface DocumentErased extends DocumentKey {
  erasedBy: string;
  /** ISO 8601. */
  erasedAt: string;
  /** How many times the document has been erased, this time included. See `isErasedVersion`. */
  erasures: number;
}

export interface DocumentReinstated extends DocumentKey {
  reinstatedBy: string;
  /** ISO 8601. */
  reinstatedAt: string;
  /** The count of erasures at the time of the reinstatement. */
  erasures: number;
}

/** A version went live. */
export const CORPUS_PUBLISHED = defineTopic<CorpusPublished>('corpus.published');

/** Each module purges its own copies. It is sent again when a hold on the purge has ended. */
export const DOCUMENT_ERASED = defineTopic<DocumentErased>('document.erased');

export const DOCUMENT_REINSTATED = defineTopic<DocumentReinstated>('document.reinstated');
