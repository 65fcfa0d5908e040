import { type Sql, type Transaction, sql } from '../../../common/database/index.js';
import { sketchOf } from '../../parsing/index.js';
import { notErased } from '../access/readable-sql.js';
import { inScope, memberAt } from '../conditions.js';
import type { ScopeKey } from '../documents/document-identity.js';
import { type Match, type SketchedText, matchTexts } from './match-texts.js';

/** A row of `corpus_members`, with the sketch of its text. */
export interface Member extends SketchedText {
  documentVersion: string;
  fromNumber: number;
  untilNumber: number | null;
  /** The number of the corpus version since which the scope has had this id without a break. */
  joined: number;
  /** Whether another version of the document followed this one directly. */
  replaced: boolean;
}

const BATCH_SIZE = 20;

/** Whether the row of `corpus_members` with that alias is of the same document as `m`. */
export function sameDocument(alias: Sql): Sql {
  return sql`(${alias}.project_id, ${alias}.scope, ${alias}.document_id)
    = (m.project_id, m.scope, m.document_id)`;
}

/** Reads the rows `m` of `corpus_members` that meet `condition`, without erased ones. */
export async function readMembers(tx: Transaction, key: ScopeKey, condition: Sql) {
  const rows = await tx.rows<Omit<Member, 'sketch'> & { sketch: Uint8Array | null }>(sql`
    SELECT m.document_id, m.document_version, m.from_number, m.until_number, d.source_sha256, d.sketch,
      (SELECT max(j.from_number) FROM corpus_members j
        WHERE ${sameDocument(sql`j`)} AND j.from_number <= m.from_number AND NOT EXISTS (
          SELECT FROM corpus_members p WHERE ${sameDocument(sql`p`)} AND p.until_number = j.from_number)
      ) AS joined,
      (SELECT count(*) > 0 FROM corpus_members n
        WHERE ${sameDocument(sql`n`)} AND n.from_number = m.until_number) AS replaced
    FROM corpus_members m, LATERAL (
      SELECT source_sha256, sketch FROM document_versions v
      WHERE ${sameDocument(sql`v`)} AND v.document_version = m.document_version
      OFFSET 0
    ) d
    WHERE (m.project_id, m.scope) = (${key.projectId}, ${key.scope}) AND ${condition}
      AND ${notErased('m')}
    ORDER BY m.document_id`);
  const unsketched = rows.filter(({ sketch }) => sketch === null);
  const computed = new Map<string, Uint8Array>();
  for (let start = 0; start < unsketched.length; start += BATCH_SIZE) {
    await backfillSketches(tx, key, unsketched.slice(start, start + BATCH_SIZE), computed);
  }
  return rows.map((row): Member => {
    return { ...row, sketch: row.sketch ?? computed.get(row.documentVersion) ?? new Uint8Array() };
  });
}

/**
 * Matches texts. It reads the rest of version `number`, for boilerplate, only to confirm an inexact
 * match.
 */
export async function matchMembers(
  tx: Transaction,
  key: ScopeKey,
  number: number,
  { sources, targets }: { sources: Member[]; targets: Member[] },
): Promise<Match<Member>[]> {
  const matches = matchTexts(sources, targets);
  if (matches.every(({ unedited }) => unedited)) return matches;
  const compared = new Set([...sources, ...targets].map((member) => member.documentVersion));
  const members = await readMembers(tx, key, memberAt(number));
  const others = members.filter(({ documentVersion }) => !compared.has(documentVersion));
  return matchTexts(sources, targets, others);
}

/** Computes and stores the sketches of documents from 0.1.0, which stored none. */
async function backfillSketches(
  tx: Transaction,
  key: ScopeKey,
  members: Pick<Member, 'documentId' | 'documentVersion'>[],
  computed: Map<string, Uint8Array>,
): Promise<void> {
  const versions = members.map(({ documentVersion }) => documentVersion);
  const wanted = sql`${inScope(key)} AND document_version = ANY(${versions})
    AND document_id = ANY(${members.map(({ documentId }) => documentId)})`;
  const texts = await tx.rows<{ documentVersion: string; text: string }>(
    sql`SELECT document_version, text FROM document_versions WHERE ${wanted}`,
  );
  for (const { documentVersion, text } of texts) computed.set(documentVersion, sketchOf(text));
  const sketches = versions.map((version) => Buffer.from(computed.get(version) ?? []));
  await tx.run(sql`
    UPDATE document_versions
    SET sketch = (${sketches}::bytea[])[array_position(${versions}::text[], document_version)]
    WHERE ${wanted}`);
}
