import { Injectable } from '@nestjs/common';
import { sql, type Transaction } from '../../../../common/database/index.js';
import { KEPT_DOCUMENTS } from '../../../corpus/index.js';
import type { Stamp } from '../entries/index-layout.js';
import type { DocumentEntries } from '../entries/word-entries.js';
import type { Unwritten } from './cluster-backlog.js';

export const CLAIM_MS = 9000;
const CLAIM_END = sql`now() + ${CLAIM_MS} * interval '1 ms'`;
/** A sum over a billion entries is still exact in a double. */
const MAX_CHECKSUM = 2 ** 20;

export type Claim = Unwritten & Stamp;

/**
 * Writes `cluster_documents`, which says what each index should hold. A document gets a new number
 * for each try, so a late or repeated write lands under a number that no search asks for.
 */
@Injectable()
export class ClusterLedger {
  /** Leaves out the documents that another process has claimed or written in the meantime. */
  async claim(tx: Transaction, index: string, documents: Unwritten[]): Promise<Claim[]> {
    const stamps = await tx.rows<Stamp & { documentVersion: string }>(sql`
      WITH counter AS (
        UPDATE cluster_indexes SET last_number = last_number + ${documents.length}
        WHERE name = ${index} RETURNING last_number
      )
      INSERT INTO cluster_documents AS c
        (index_name, document_version, number, checksum, chunks, claimed_until)
      SELECT ${index}, version, last_number + 1 - place, ceil(random() * ${MAX_CHECKSUM}), chunks, ${CLAIM_END}
      FROM counter, unnest(
        ${documents.map(({ documentVersion }) => documentVersion)}::text[],
        ${documents.map(({ chunks }) => chunks)}::integer[]
      ) WITH ORDINALITY AS wanted (version, chunks, place)
      ON CONFLICT (document_version, index_name) DO UPDATE
      SET (number, checksum, chunks, claimed_until, entries) =
        (excluded.number, excluded.checksum, excluded.chunks, excluded.claimed_until, NULL)
      WHERE coalesce(c.claimed_until < now(), c.chunks < excluded.chunks)
      RETURNING document_version, number, checksum`);
    const byVersion = new Map(stamps.map((stamp) => [stamp.documentVersion, stamp]));
    return documents.flatMap((document) => {
      const stamp = byVersion.get(document.documentVersion);
      return stamp ? { ...document, ...stamp } : [];
    });
  }

  async renew(tx: Transaction, index: string, claims: Stamp[]): Promise<void> {
    await tx.run(sql`
      UPDATE cluster_documents SET claimed_until = ${CLAIM_END}
      WHERE ${among(index, claims)} AND claimed_until IS NOT NULL`);
  }

  /** Gives up the claims that were not confirmed. */
  async release(tx: Transaction, index: string, claims: Stamp[]): Promise<void> {
    await tx.run(sql`
      DELETE FROM cluster_documents WHERE ${among(index, claims)} AND claimed_until IS NOT NULL`);
  }

  /** Call it only once the entries can be searched, and in a transaction. */
  async confirm(tx: Transaction, index: string, written: DocumentEntries[]): Promise<void> {
    await tx.run(sql`UPDATE cluster_indexes SET revision = revision + 1 WHERE name = ${index}`);
    await tx.run(sql`
      UPDATE cluster_documents c
      SET claimed_until = NULL, entries = written.entries, length = written.length
      FROM unnest(
        ${written.map(({ number }) => number)}::integer[],
        ${written.map(({ entries }) => entries.length)}::integer[],
        ${written.map(({ length }) => length)}::integer[]
      ) AS written (number, entries, length)
      WHERE (c.number, c.index_name) = (written.number, ${index})`);
  }

  /** The documents are written again, under new numbers. Call it in a transaction. */
  async forgetDamaged(tx: Transaction, index: string, damaged: Stamp[]): Promise<number> {
    await tx.run(sql`
      UPDATE cluster_indexes SET revision = revision + 1, generation = generation + 1
      WHERE name = ${index}`);
    return tx.run(sql`DELETE FROM cluster_documents WHERE ${among(index, damaged)}`);
  }

  /** Documents that were erased, even under a hold, or whose last corpus version was collected. */
  async forgetUnkept(tx: Transaction): Promise<void> {
    await tx.run(sql`
      DELETE FROM cluster_documents WHERE document_version IN (
        SELECT document_version FROM cluster_documents
        EXCEPT SELECT document_version FROM ${KEPT_DOCUMENTS} m)`);
  }

  /**
   * A cluster is ahead of a database that was restored from a backup, and the numbers that it holds
   * are not to be given out again. Resolves to the last number given out.
   */
  async skipTo(tx: Transaction, index: string, number: number): Promise<number> {
    const row = await tx.maybe<{ lastNumber: number }>(sql`
      UPDATE cluster_indexes SET last_number = greatest(last_number, ${number})
      WHERE name = ${index} RETURNING last_number`);
    return row?.lastNumber ?? 0;
  }
}

function among(index: string, stamps: Stamp[]) {
  return sql`index_name = ${index} AND number = ANY(${stamps.map(({ number }) => number)})`;
}
