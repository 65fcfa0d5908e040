import { sha256 } from '../../../common/hashing.js';
import { isErasedVersion } from '../documents/document-identity.js';
import type { DocumentRef } from '../documents/document-model.js';

/** An access list, a tombstone, or both. */
export interface Restriction {
  documentId: string;
  groups: string[] | null;
  /** A proposed list, which a reader must pass too unless it is empty. */
  pendingGroups: string[] | null;
  /** Additional lists of single versions, by version. */
  versionGroups: Record<string, string[]> | null;
  /** The lists of the files that the document's versions include. */
  includedLists: { documentVersion: string; groups: string[] }[] | null;
  erasures: number;
  /** Whether the document is erased and not reinstated. */
  barred: boolean;
}

type Version = Pick<DocumentRef, 'documentId' | 'documentVersion'>;

/** What one caller may not read in one scope, as of one moment. */
export class HiddenDocuments {
  private cachedKey: string | undefined;
  private readonly byDocument: Map<string, Restriction>;

  /** `clearance` is the caller's groups, or null for an admin. */
  constructor(
    restrictions: Restriction[],
    private readonly clearance: readonly string[] | null,
  ) {
    this.byDocument = new Map(restrictions.map((entry) => [entry.documentId, entry]));
  }

  /** A cache key: equal keys hide the same documents. It is empty if nothing is hidden. */
  get key(): string {
    return (this.cachedKey ??= this.digest());
  }

  get size(): number {
    return this.byDocument.size;
  }

  /** Whether the version is erased, or closed to this caller. */
  hides(version: Version): boolean {
    return this.closesVersion(version) || this.erased(version);
  }

  closesVersion({ documentId, documentVersion }: Version): boolean {
    return this.closes(documentId) || this.closedVersionsOf(documentId).includes(documentVersion);
  }

  /** Whether the document's access list leaves this caller out. */
  closes(documentId: string): boolean {
    const restriction = this.byDocument.get(documentId);
    if (!restriction) return false;
    return this.isExcludedBy(restriction.groups) || this.isExcludedBy(restriction.pendingGroups);
  }

  erased({ documentId, documentVersion }: Version): boolean {
    return isErasedVersion(documentVersion, this.erasuresOf(documentId));
  }

  erasuresOf(documentId: string): number {
    return this.byDocument.get(documentId)?.erasures ?? 0;
  }

  /** Whether an erasure keeps new versions of the document out. */
  bars(documentId: string): boolean {
    return this.byDocument.get(documentId)?.barred ?? false;
  }

  private closedVersionsOf(documentId: string): string[] {
    const { versionGroups, includedLists } = this.byDocument.get(documentId) ?? {};
    const own = Object.entries(versionGroups ?? {}).map(([documentVersion, groups]) => ({
      documentVersion,
      groups,
    }));
    return [...own, ...(includedLists ?? [])]
      .filter(({ groups }) => this.isExcludedBy(groups))
      .map(({ documentVersion }) => documentVersion);
  }

  private isExcludedBy(groups: string[] | null): boolean {
    if (!groups?.length || this.clearance === null) return false;
    return !this.clearance.some((group) => groups.includes(group));
  }

  private digest(): string {
    const lines = [...this.byDocument.values()].flatMap(({ documentId, erasures }) => {
      if (this.closes(documentId)) return `closed ${documentId}`;
      const closed = this.closedVersionsOf(documentId).map(
        (documentVersion) => `${documentVersion} ${documentId}`,
      );
      return erasures > 0 ? [`${erasures} ${documentId}`, ...closed] : closed;
    });
    return lines.length === 0 ? '' : sha256(lines.sort().join('\n'));
  }
}
