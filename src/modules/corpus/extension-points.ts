import type { Queryable, Transaction } from '../../common/database/index.js';
import { extensionPoint } from '../../common/extension-point.js';
import type { DocumentKey } from './documents/document-identity.js';
import type { DocumentRef, PinnedCorpus } from './documents/document-model.js';
import type { DocumentErased } from './topics.js';

/** Each method returns the candidates that are still needed, and uses only `db`. */
export interface CorpusReferrer {
  /** A corpus version that is kept keeps all its documents. */
  corpusVersionsInUse(
    db: Queryable,
    projectId: string,
    candidates: PinnedCorpus[],
  ): Promise<PinnedCorpus[]>;
  documentVersionsInUse(
    db: Queryable,
    projectId: string,
    candidates: DocumentRef[],
  ): Promise<DocumentRef[]>;
}

/** Keeps versions from being collected. It does not keep them from being erased. */
export const CorpusReferences = extensionPoint<CorpusReferrer>();

export interface PurgeHolder {
  /** Asked outside any transaction, and again every minute for as long as it says yes. */
  holds(document: DocumentKey): Promise<boolean>;
}

/** Delays the purge of an erased document's text, never its withdrawal. */
export const PurgeHold = extensionPoint<PurgeHolder>();

/** For copies that can be found only by the erased text, which `document_versions` still holds. */
export const BeforePurge = extensionPoint<{
  /** Called outside any transaction, hold or no hold, and perhaps more than once. */
  beforePurge(erasure: DocumentErased): Promise<void>;
}>();

export interface PublicationGatekeeper {
  /**
   * Asked in the transaction that publishes. If it says yes, the live version keeps serving until
   * `CorpusPublisher.makeLive` or `turnDown` is called, so it should queue the evaluation in `tx`.
   */
  holdsBack(tx: Transaction, projectId: string, candidate: PinnedCorpus): Promise<boolean>;
}

export const PublicationGate = extensionPoint<PublicationGatekeeper>();
