import { type Transaction, sql } from '../../../common/database/index.js';
import {
  type RevocationHandler,
  type Revocation,
  RevocationLog,
  RevocationReplayer,
} from '../../audit/index.js';
import type { Draft } from '../../parsing/index.js';
import { retagRestrictions } from '../access/restrictions.js';
import { inScope } from '../conditions.js';
import type { ScopeKey } from '../documents/document-identity.js';
import { type Inclusion, insertInclusions } from './include-rows.js';
import { includedFilesOf, insertIncludedFiles } from './included-files.js';

interface InclusionsRecord {
  inclusions: Inclusion[];
}

/**
 * Records which files each version of a page includes. The page is closed to anyone who may not
 * read one of them. Each `tx` holds the scope's lock.
 */
@RevocationReplayer()
export class Inclusions implements RevocationHandler<InclusionsRecord> {
  readonly kind = 'inclusions';

  constructor(private readonly revocations: RevocationLog) {}

  async add(
    tx: Transaction,
    key: ScopeKey,
    versions: (Draft & { documentVersion: string })[],
    actor: string,
  ): Promise<void> {
    const inclusions = versions.flatMap(({ documentId, documentVersion, includes }) =>
      includes.map((includedId) => ({ documentId, documentVersion, includedId })),
    );
    if (inclusions.length === 0) return;
    await insertInclusions(tx, key, inclusions);
    await insertIncludedFiles(tx, key, versions.flatMap(includedFilesOf));
    await this.recordRestricted(tx, key, actor);
  }

  /**
   * Copies the inclusions of restricted files to the vault, or a restore would open reports that
   * quote them.
   */
  async recordRestricted(tx: Transaction, key: ScopeKey, actor: string): Promise<void> {
    const inclusions = await tx.rows<Inclusion>(sql`
      UPDATE document_includes i SET in_vault = true
      WHERE ${inScope(key)} AND NOT in_vault
        AND EXISTS (SELECT FROM access_lists WHERE ${inScope(key)} AND document_id = i.included_id)
      RETURNING document_id, document_version, included_id`);
    if (inclusions.length === 0) return;
    await retagRestrictions(tx, key);
    const { projectId, scope: resource } = key;
    await this.revocations.record(tx, {
      kind: this.kind,
      projectId,
      resource,
      details: { inclusions },
      actor,
    });
  }

  async replay(
    tx: Transaction,
    { projectId, resource, details }: Revocation<InclusionsRecord>,
  ): Promise<void> {
    const key = { projectId: String(projectId), scope: resource };
    await insertInclusions(tx, key, details.inclusions, { inVault: true });
    await retagRestrictions(tx, key);
  }
}
