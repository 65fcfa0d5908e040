import {
  type Queryable,
  type Sql,
  type Transaction,
  empty,
  sql,
} from '../../common/database/index.js';
import type { Labels } from '../../common/labels.js';
import { SOURCE_FOLDER_PREFIX, listOfFolder } from '../corpus/index.js';
import type { SourceKind, SourceOptions } from './connectors/connector.js';

export interface Source {
  sourceId: string;
  projectId: string;
  scope: string;
  name: string;
  kind: SourceKind;
  url: string;
  options: SourceOptions;
  labels: Labels;
  acl: string[];
  credentialNames: string[];
  sealedCredentials: Buffer | null;
  sealedPushSecret: Buffer | null;
  schedule: string;
  paused: boolean;
  nextSyncAt: Date | null;
  lastSuccessAt: Date | null;
  /** How many syncs in a row have failed. */
  failures: number;
  createdAt: Date;
}

export function folderOf(sourceId: string): string {
  return SOURCE_FOLDER_PREFIX + sourceId;
}

/** The access list of the row `s` of `sources`. */
export const SOURCE_ACL = listOfFolder(
  sql`s.project_id`,
  sql`s.scope`,
  sql`${SOURCE_FOLDER_PREFIX} || s.id`,
);

/**
 * Reads sources. In `condition` the table's alias is `s`, and `tail` may limit or lock the rows.
 */
export function sourcesWhere(db: Queryable, condition: Sql, tail = empty): Promise<Source[]> {
  return db.rows(sql`
    SELECT id AS source_id, project_id, scope, name, kind, url, options, labels, ${SOURCE_ACL} AS acl,
      credential_names, sealed_credentials, sealed_push_secret, schedule, paused, next_sync_at,
      last_success_at, failures, created_at
    FROM sources s WHERE ${condition} ORDER BY id ${tail}`);
}

export async function findSource(db: Queryable, sourceId: string): Promise<Source | undefined> {
  return (await sourcesWhere(db, sql`id = ${sourceId}`))[0];
}

/** Locks are taken in this order: the scope, the source, its ingestions. */
export async function lockSource(tx: Transaction, sourceId: string): Promise<Source | undefined> {
  return (await sourcesWhere(tx, sql`id = ${sourceId}`, sql`FOR NO KEY UPDATE`))[0];
}

/** `from` plus a wait, which may be null. */
export function timeAfter(from: Sql, milliseconds: number | null): Sql {
  return sql`${from} + ${milliseconds}::float8 * interval '1 ms'`;
}
