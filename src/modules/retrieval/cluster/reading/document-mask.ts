import { type Database, type Sql, sql } from '../../../../common/database/index.js';
import { fingerprint } from '../../../../common/hashing.js';
import type { Labels } from '../../../../common/labels.js';
import {
  chunkIdOf,
  type DocumentRef,
  numberOfVersion,
  pageOfDocuments,
  type PinnedCorpus,
} from '../../../corpus/index.js';
import { SAMPLED_DOCUMENTS, SELECTING_LABELS, type SelectingLabel } from '../../search-index.js';
import { inDocuments } from '../client/number-set.js';
import type { Totals } from '../client/totals.js';
import { EvenSample } from './even-sample.js';

const PAGE_SIZE = 2000;
/** The mean of so many cosines is within about 3% of their deviation from the mean of all. */
const SAMPLED_CHUNKS = 2000;
const GAPS_LISTED = 200;

/** Which documents a search is about. */
export interface DocumentSelection {
  projectId: string;
  corpora: PinnedCorpus[];
  keeps: (document: DocumentRef, labels: Labels | undefined) => boolean;
  /** Equal only for selections of the same documents. */
  key: string;
}

/** What an index is to hold of a document, as SQL over the row `m`. */
export interface IndexContent {
  name: string;
  /** For an index of vectors. */
  space?: string;
  /** Whether the document belongs in the index, or null while that is not known. */
  covers: Sql;
  /** How many of its chunks Postgres can give. */
  available: Sql;
}

/**
 * The selected documents as one index holds them. Versions, access lists, tombstones and filters
 * all come down to this, worked out from Postgres, so the cluster needs to know none of them.
 */
export interface DocumentMask extends Totals {
  /** Equal for masks of the same entries. */
  id: string;
  filter: object;
  documents: number;
  /** Of the chunks that are in the index, and their length in terms. */
  chunks: number;
  length: number;
  /** Chunks that Postgres has for the index and the cluster lacks, and those that neither has. */
  unwritten: number;
  unavailable: number;
  /** Those of `unwritten` that the feeder writes at once. The rest wait for their document's last vector. */
  due: number;
  /** The documents that lack chunks, or null if they are too many to list. */
  gaps: Holding[] | null;
  /** Whether some chunk is known to belong in the index. */
  isNeeded: boolean;
  labelValues: Record<SelectingLabel, Set<string>>;
  sampledDocuments: DocumentRef[];
  sampledChunkIds: string[];
}

/** How much of a document Postgres and the index hold. */
interface Holding {
  documentVersion: string;
  chunks: number;
  isCovered: boolean | null;
  available: number;
  /** `entries` and `written` are 0, and the others null, until the document has been written. */
  number: number;
  checksum: number;
  entries: number;
  length: number;
  written: number;
}

type Row = DocumentRef & Holding & { labels: Labels | null };

export function isWhole({ unwritten, unavailable }: DocumentMask): boolean {
  return unwritten + unavailable === 0;
}

/** It reads a page at a time, and keeps a number for each document only until it returns. */
export async function loadMask(
  db: Database,
  selection: DocumentSelection,
  content: IndexContent,
): Promise<DocumentMask> {
  const sums = { entries: 0, checksum: 0, documents: 0, chunks: 0, length: 0 };
  const lacks = { unwritten: 0, unavailable: 0, due: 0, isNeeded: false };
  const gaps: Holding[] = [];
  const labelValues = { product: new Set<string>(), version: new Set<string>() };
  const documents = new EvenSample<DocumentRef>(SAMPLED_DOCUMENTS);
  const chunkIds = new EvenSample<string>(SAMPLED_CHUNKS);
  const numbers: number[] = [];
  for await (const page of pagesOf(db, selection, content)) {
    for (const row of page) {
      const { scope, documentId, documentVersion, labels } = row;
      if (row.isCovered === false || !selection.keeps(row, labels ?? undefined)) continue;
      for (const name of SELECTING_LABELS) if (labels?.[name]) labelValues[name].add(labels[name]);
      documents.offer(1, () => ({ scope, documentId, documentVersion }));
      sums.documents++;
      lacks.isNeeded ||= row.isCovered === true && row.chunks > 0;
      lacks.unwritten += row.available - row.written;
      lacks.unavailable += row.chunks - row.available;
      if (row.written === 0 || row.available === row.chunks)
        lacks.due += row.available - row.written;
      if (row.written < row.chunks && gaps.length <= GAPS_LISTED) gaps.push(row);
      if (row.entries === 0) continue;
      numbers.push(row.number);
      chunkIds.offer(row.chunks, (position) => chunkIdOf(documentVersion, position));
      sums.entries += row.entries;
      sums.checksum += row.entries * row.checksum;
      sums.chunks += row.written;
      sums.length += row.length;
    }
  }
  const filter = inDocuments(numbers);
  return {
    ...sums,
    ...lacks,
    gaps: gaps.length <= GAPS_LISTED ? gaps : null,
    id: fingerprint([content.name, filter, sums.checksum]).slice(0, 20),
    filter,
    labelValues,
    sampledDocuments: documents.items,
    sampledChunkIds: chunkIds.items,
  };
}

/** Only its gaps can change a mask, so this costs the same however many documents are whole. */
export async function haveChanged(
  db: Database,
  gaps: Holding[],
  content: IndexContent,
): Promise<boolean> {
  const documents = sql`unnest(
    ${gaps.map(({ documentVersion }) => documentVersion)}::text[],
    ${gaps.map(({ chunks }) => chunks)}::integer[]
  ) WITH ORDINALITY AS m (document_version, chunks, place)`;
  const now = await db.rows<Holding>(sql`${holdingsOf(documents, content)} ORDER BY m.place`);
  const stateOf = (holdings: Holding[]) =>
    holdings
      .map(({ isCovered, available, number }) => [isCovered, available, number].join())
      .join();
  return stateOf(now) !== stateOf(gaps);
}

/** `documents` gives the rows `m`. */
function holdingsOf(documents: Sql, { name, covers, available }: IndexContent): Sql {
  return sql`
    SELECT m.*, ${covers} AS is_covered, c.number, coalesce(c.chunks, 0) AS written, c.checksum,
      coalesce(c.entries, 0) AS entries, c.length,
      CASE WHEN c.chunks = m.chunks THEN m.chunks ELSE ${available} END AS available
    FROM ${documents}
    LEFT JOIN LATERAL (
      SELECT * FROM cluster_documents
      WHERE (document_version, index_name) = (m.document_version, ${name}) AND claimed_until IS NULL
      OFFSET 0
    ) c ON true`;
}

async function* pagesOf(
  db: Database,
  { projectId, corpora }: DocumentSelection,
  content: IndexContent,
): AsyncGenerator<Row[]> {
  for (const corpus of corpora) {
    for (let after: string | undefined = ''; after !== undefined;) {
      const documents: Sql = sql`${pageOfDocuments(projectId, corpus, { after, limit: PAGE_SIZE })} m`;
      const page = await db.rows<Row>(
        sql`${holdingsOf(documents, content)} ORDER BY m.document_id`,
      );
      yield page;
      after = page[PAGE_SIZE - 1]?.documentId;
    }
    // Asked last, since a version that is collected half-way would look like a smaller one.
    const kept = await db.maybe(
      sql`SELECT WHERE ${numberOfVersion(projectId, corpus)} IS NOT NULL`,
    );
    if (!kept) throw new Error(`Version ${corpus.version} of ${corpus.scope} is no longer kept.`);
  }
}
