import { type Transaction, sql } from '../../../common/database/index.js';
import { inScope, memberAt } from '../conditions.js';
import type { ScopeKey } from '../documents/document-identity.js';
import { type Member, matchMembers, readMembers, sameDocument } from './stored-sketches.js';

export interface Rename {
  earlierId: string;
  laterId: string;
  unedited: boolean;
  /** Whether the new name appeared before the old one was retired, so both were served together. */
  overlapped?: boolean;
}

/** The corpus versions with numbers above `after`, up to and including `upTo`. */
interface VersionRange {
  after: number;
  upTo: number;
}

/**
 * Records the renames in the versions that have not been looked at yet, and resolves to them. For
 * a scope from 0.1.0, that is all its history. `stated` renames are of the newest version, and
 * override what the texts suggest. `tx` holds the scope's lock.
 */
export async function traceRenames(tx: Transaction, key: ScopeKey, stated: Rename[] = []) {
  const { traced, newest } = await tx.one<{ traced: number; newest: number }>(sql`
    SELECT renames_traced_to AS traced,
      (SELECT coalesce(max(number), 0) FROM corpus_versions WHERE ${inScope(key)}) AS newest
    FROM corpus_scopes WHERE ${inScope(key)}`);
  const renames = [...stated];
  await saveRenames(tx, key, newest, stated);
  if (traced >= newest) return renames;
  const statedIds = new Set(stated.map(({ laterId }) => laterId));
  for (const range of await splitAtRetirements(tx, key, { after: traced, upTo: newest })) {
    const found = (await renamesIn(tx, key, range)).filter(
      (rename) => !statedIds.has(rename.laterId),
    );
    await saveRenames(tx, key, range.upTo, found);
    for (const rename of found) renames.push(rename);
  }
  await tx.run(sql`UPDATE corpus_scopes SET renames_traced_to = ${newest} WHERE ${inScope(key)}`);
  return renames;
}

/**
 * Starts a new range at each version that retires a document, so a chain of renames is found in
 * order.
 */
async function splitAtRetirements(
  tx: Transaction,
  key: ScopeKey,
  all: VersionRange,
): Promise<VersionRange[]> {
  if (all.upTo === all.after + 1) return [all];
  const retiring = await tx.rows<{ number: number }>(sql`
    SELECT DISTINCT until_number AS number FROM corpus_members m
    WHERE ${inScope(key)} AND until_number > ${all.after + 1} AND NOT EXISTS (
      SELECT FROM corpus_members n WHERE ${sameDocument(sql`n`)} AND n.from_number = m.until_number)
    ORDER BY number`);
  const ends = [...retiring.map(({ number }) => number - 1), all.upTo];
  return ends.map((upTo, at) => ({ after: ends[at - 1] ?? all.after, upTo }));
}

async function renamesIn(tx: Transaction, key: ScopeKey, { after, upTo }: VersionRange) {
  const leftNow = ({ untilNumber }: Member) => untilNumber === after + 1;
  const retiredNow = (source: Member) => leftNow(source) && !source.replaced;
  // Candidates are the versions that just left, and retired documents that have not reappeared.
  const sources = await readMembers(
    tx,
    key,
    sql`m.until_number <= ${after + 1} AND (m.until_number = ${after + 1} OR NOT EXISTS (
        SELECT FROM corpus_members n
        WHERE ${sameDocument(sql`n`)} AND n.from_number BETWEEN m.until_number AND ${upTo}
      ) AND NOT EXISTS (
        SELECT FROM document_renames r WHERE (r.project_id, r.scope, r.earlier_id)
          = (m.project_id, m.scope, m.document_id) AND r.number >= m.until_number))`,
  );
  if (sources.length === 0) return [];
  // The new name may also come first, as a copy whose original is retired later.
  const since = sources
    .filter(retiredNow)
    .reduce((at, source) => Math.min(at, source.joined), after);
  const targets = await readMembers(tx, key, sql`${memberAt(upTo)} AND m.from_number > ${since}`);
  if (!sources.some(retiredNow) && targets.every(({ joined }) => joined <= after)) return [];

  const follows = (source: Member, target: Member) =>
    target.joined > after ||
    (retiredNow(source) && (target.fromNumber > after || target.joined > source.joined));
  return (await matchMembers(tx, key, upTo, { sources, targets }))
    .filter(({ source, target }) => source.documentId !== target.documentId)
    .filter(({ source, target }) => follows(source, target))
    .map(({ source, target, unedited }): Rename => {
      const overlapped = target.fromNumber <= after;
      return { earlierId: source.documentId, laterId: target.documentId, unedited, overlapped };
    });
}

async function saveRenames(tx: Transaction, key: ScopeKey, number: number, renames: Rename[]) {
  if (renames.length === 0) return;
  await tx.run(sql`
    INSERT INTO document_renames (project_id, scope, number, earlier_id, later_id, unedited)
    SELECT ${key.projectId}, ${key.scope}, ${number}, * FROM json_to_recordset(${JSON.stringify(renames)})
      AS rename ("earlierId" text, "laterId" text, unedited boolean)
    ON CONFLICT DO NOTHING`);
}
