import type { Chunk, StoredDocument } from '../../corpus/index.js';
import { chunkText } from '../dense/chunk-text.js';
import type { Candidate } from '../ranking/candidates.js';
import { chunksOf } from '../ranking/pack-evidence.js';
import type { Ranking } from '../ranking/rank.js';
import { lengthInLetters } from './length-in-letters.js';
import type { DocumentLoader, Excerpt, Relevance, SearchModels } from './search-models.js';
import { adaptiveTopK } from './stage.js';

/** A pair scorer reads each chunk in full, so it goes deeper only while the outcome is in doubt. */
const DEPTH = { min: 2, max: 6, tailProbability: 0.05 };
/** About as many letters as a scorer reads of a passage, and how many of them may lead up to a unit. */
const READ_LENGTH = 700;
const LEAD_LENGTH = 300;

export interface Reranking {
  /** The documents of the chunks that were scored, by chunk id. */
  documents: Map<string, StoredDocument>;
  /** Null where no scorer took part. */
  role: Relevance['role'] | null;
  /** Log-odds, by chunk id. */
  relevance: Map<string, number>;
}

/** The likeliest chunks, each as a scorer should read it. An erased document's are left out. */
export async function chunksToRerank(ranking: Ranking, load: DocumentLoader): Promise<Excerpt[]> {
  const hits = adaptiveTopK(chunksOf(ranking.units), DEPTH).map(({ hit }) => hit);
  const documents = await load(hits);
  return hits.flatMap((hit, at) => {
    const document = documents[at];
    const chunk = document?.chunks[hit.position];
    if (!document || !chunk) return [];
    const best = ranking.units.find(({ candidate }) => candidate.chunk.hit === hit);
    const span = best ? windowOn(document, chunk, best.candidate) : chunk;
    return { chunkId: hit.chunkId, span, document, text: chunkText(document, span) };
  });
}

/** Has the pair scorer read each chunk beside the query. */
export async function rerank(
  query: string,
  chunks: Excerpt[],
  models: SearchModels,
): Promise<Reranking> {
  const scored = chunks.length > 0 ? await models.relevance(query, chunks) : null;
  return {
    documents: new Map(chunks.map(({ chunkId, document }) => [chunkId, document])),
    role: scored?.role ?? null,
    relevance: new Map(scored?.scores.map((score, at) => [chunks[at]?.chunkId ?? '', score])),
  };
}

/** A scorer would not get to the end of a long chunk, so it starts shortly before the best unit. */
function windowOn(
  { text }: StoredDocument,
  chunk: Chunk,
  { unit, chunk: { hit } }: Candidate,
): Chunk {
  const lengthOf = (start: number, end: number) => lengthInLetters(text.slice(start, end));
  if (lengthOf(chunk.start, unit.end) <= READ_LENGTH) return chunk;
  const first = hit.units.find(({ start }) => lengthOf(start, unit.start) <= LEAD_LENGTH) ?? unit;
  return first === hit.units[0] ? chunk : { ...chunk, start: first.start, firstBlock: first.block };
}
