import { Injectable } from '@nestjs/common';
import { type Transaction, sql } from '../../../common/database/index.js';
import { RevocationLog } from '../../audit/index.js';
import { inScope, isDocument } from '../conditions.js';
import type { DocumentKey, ScopeKey } from '../documents/document-identity.js';
import { listForRetiredText, sameGroups } from './list-rules.js';
import { retagRestrictions } from './restrictions.js';

interface VersionList {
  documentId: string;
  documentVersion: string;
  acl: readonly string[];
}

/** The vault's record of a change of version lists. */
export interface VersionListChange {
  versions: VersionList[];
}

/**
 * An id whose text was renamed away by corpus version `number`, and the change of that text's list.
 */
export interface ReusedName {
  documentId: string;
  number: number;
  before: readonly string[] | null;
  after: readonly string[];
}

/**
 * Manages the access lists of single document versions. When text is renamed and another document
 * takes its old id, the id's list belongs to the new document, so the old versions need a list of
 * their own. Each `tx` holds the scope's lock.
 */
@Injectable()
export class VersionLists {
  constructor(private readonly revocations: RevocationLog) {}

  /**
   * Makes the old versions under each name follow the list of the document that now holds their
   * text.
   */
  async followRenamed(
    tx: Transaction,
    key: ScopeKey,
    names: ReusedName[],
    actor: string,
  ): Promise<void> {
    if (names.length === 0) return;
    const versions = await versionsBeforeRename(
      tx,
      key,
      names.map(({ documentId }) => documentId),
    );
    const changed = versions.flatMap(({ fromNumber, ...version }) => {
      const acl = names
        .filter(
          ({ documentId, number }) => documentId === version.documentId && fromNumber < number,
        )
        .reduce((own, { before, after }) => listForRetiredText(own, before, after), version.acl);
      return sameGroups(acl, version.acl) ? [] : [{ ...version, acl }];
    });
    await this.store(tx, key, changed, actor);
  }

  /** Copies each id's list to its old versions. Call it before the id's list changes. */
  async detach(tx: Transaction, key: ScopeKey, documentIds: string[], actor: string) {
    if (documentIds.length === 0) return;
    const versions = await versionsBeforeRename(tx, key, documentIds);
    await this.store(
      tx,
      key,
      versions.filter(({ detached }) => !detached),
      actor,
    );
  }

  /**
   * Clears the version list of a document's current version, so that a list set on its id decides
   * alone.
   */
  async clearCurrent(tx: Transaction, key: DocumentKey, actor: string): Promise<void> {
    const versions = await tx.rows<VersionList>(sql`
      SELECT document_id, document_version, '{}'::text[] AS acl
      FROM version_lists JOIN corpus_members USING (project_id, scope, document_id, document_version)
      WHERE ${isDocument(key)} AND until_number IS NULL AND groups <> '{}'`);
    await this.store(tx, key, versions, actor);
  }

  async store(tx: Transaction, key: ScopeKey, lists: VersionList[], actor: string): Promise<void> {
    if (lists.length === 0) return;
    const { projectId, scope: resource } = key;
    const versions = lists.map(({ documentId, documentVersion, acl }) => ({
      documentId,
      documentVersion,
      acl,
    }));
    await tx.run(sql`
      INSERT INTO version_lists (project_id, scope, document_id, document_version, groups)
      SELECT ${projectId}, ${resource}, * FROM json_to_recordset(${JSON.stringify(versions)})
        AS list ("documentId" text, "documentVersion" text, acl text[])
      ON CONFLICT (project_id, scope, document_id, document_version)
        DO UPDATE SET groups = excluded.groups`);
    await retagRestrictions(tx, key);
    const details = { versions };
    await this.revocations.record(tx, {
      kind: 'version-list',
      projectId,
      resource,
      details,
      actor,
    });
  }
}

/** The versions that these ids had before a rename, where another version has the id now. */
function versionsBeforeRename(tx: Transaction, key: ScopeKey, documentIds: string[]) {
  return tx.rows<VersionList & { fromNumber: number; detached: boolean }>(sql`
    SELECT document_id, document_version, min(from_number) AS from_number,
      coalesce(own.groups, a.groups, '{}') AS acl, own.groups IS NOT NULL AS detached
    FROM (
      SELECT earlier_id AS document_id, max(number) AS renamed_in FROM document_renames
      WHERE ${inScope(key)} AND earlier_id = ANY(${documentIds}) GROUP BY earlier_id
    ) renamed
    JOIN corpus_members m USING (document_id)
    LEFT JOIN version_lists own USING (project_id, scope, document_id, document_version)
    LEFT JOIN access_lists a USING (project_id, scope, document_id)
    WHERE ${inScope(key)} AND from_number < renamed_in AND m.document_version <> (
      SELECT document_version FROM corpus_members
      WHERE ${inScope(key)} AND document_id = m.document_id AND until_number IS NULL)
    GROUP BY document_id, document_version, own.groups, a.groups`);
}
