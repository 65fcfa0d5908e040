import type { Queryable, Transaction } from '../../common/database/index.js';
import { extensionPoint } from '../../common/extension-point.js';
import type { DocumentKey, ScopeKey } from './documents/document-identity.js';
import type { PinnedCorpus } from './documents/document-model.js';
import type { DocumentErased } from './topics.js';

export interface CorpusReferrer {
  /** The candidates that are still needed, with all their documents. It uses only `db`. */
  corpusVersionsInUse(
    db: Queryable,
    projectId: string,
    candidates: PinnedCorpus[],
  ): Promise<PinnedCorpus[]>;
}

/** Keeps versions from being collected. It does not keep them from being erased. */
export const CorpusReferences = extensionPoint<CorpusReferrer>();

export type HoldCheck = (document: Omit<DocumentKey, 'projectId'>) => boolean;

export interface PurgeHolder {
  /** Which of a project's documents are held now. It uses only `db`. */
  heldIn(db: Queryable, projectId: string): Promise<HoldCheck>;
}

/** Keeps a document's text from being purged or collected. It never delays a withdrawal. */
export const PurgeHold = extensionPoint<PurgeHolder>();

/**
 * Lets a module find its copies of an erased text while `document_versions` still holds that text.
 */
export const BeforePurge = extensionPoint<{
  /** Called outside any transaction, hold or no hold, and perhaps more than once. */
  beforePurge(erasure: DocumentErased): Promise<void>;
}>();

export interface DocumentArchivist {
  /** Asked outside any transaction, about a document that this database has never had. */
  has(document: DocumentKey): Promise<boolean>;
}

/** Lets a document be erased that only an archive, such as the vault, still knows. */
export const DocumentArchive = extensionPoint<DocumentArchivist>();

export interface PublicationGatekeeper {
  /**
   * Called in the transaction that publishes. If it returns true, the live version keeps serving
   * until `CorpusPublisher.makeLive` or `turnDown` is called, so it should queue the evaluation in
   * `tx`.
   */
  holdsBack(tx: Transaction, projectId: string, candidate: PinnedCorpus): Promise<boolean>;
}

export const PublicationGate = extensionPoint<PublicationGatekeeper>();

export interface ScopeDeletionListener {
  /** Called in the transaction that deletes, under the scope's lock. */
  scopeDeleted(tx: Transaction, key: ScopeKey, actor: string): Promise<void>;
}

export const OnScopeDeletion = extensionPoint<ScopeDeletionListener>();

/** Tells whether the service was used recently. It is asked before a large table is locked. */
export const RecentUse = extensionPoint<{ wasUsedWithin(ms: number): Promise<boolean> }>();
