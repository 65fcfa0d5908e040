import { createCipheriv, createHash } from 'node:crypto';
import { DEFAULT_MODELS } from '../../src/modules/policy/releases/default-models.js';
import { DenseSearch } from '../../src/modules/retrieval/dense/dense-search.js';
import { DenseSettings } from '../../src/modules/retrieval/dense/dense.settings.js';
import { DocumentLanguages } from '../../src/modules/retrieval/dense/document-languages.js';
import { roleOf, spaceOf } from '../../src/modules/retrieval/dense/embedding-space.js';
import { MemoryVectors } from '../../src/modules/retrieval/dense/memory-vectors.js';
import { VectorCache } from '../../src/modules/retrieval/dense/vector-cache.js';
import { maskSegment } from '../../src/modules/retrieval/sparse/masked-segment.js';
import type { Segment } from '../../src/modules/retrieval/sparse/segment.js';
import { median, percentile, rounded } from '../figures.js';

const CHUNKS_PER_DOCUMENT = 10;
const DOCUMENTS_PER_SEGMENT = 220;
const QUESTIONS = 300;
const WARM_UP = 20;
const EMBEDDERS = DEFAULT_MODELS.filter(({ role }) => role === 'embedder');
const WIDTHS = new Map(
  EMBEDDERS.map((model) => [spaceOf(model), roleOf(model) === 'english' ? 768 : 384]),
);

/**
 * Times the dense search of one English question with both default embedders, for a caller who
 * may not read one document in 20. The vectors are made up, which does not change the time of an exact
 * scan. Embedding the question is not included.
 */
export async function denseTime(chunks: number) {
  const { search, vectors } = searchOverMadeUpVectors(chunks);
  const segments = madeUpSegments(chunks / CHUNKS_PER_DOCUMENT);
  const parts = segments.map((segment) => maskSegment(segment, (_, at) => at % 20 !== 7));
  const chunkIds = segments.flatMap((segment) => segment.chunkIds);
  const [wall, cpu]: number[][] = [[], []];
  for (let at = -WARM_UP; at < QUESTIONS; at++) {
    const request = {
      models: { builtIn: DEFAULT_MODELS },
      queries: [`What is the default value of option ${at}?`],
      index: { nearest: (wanted) => vectors.nearest(parts, wanted) },
      alsoChunkIds: Array.from({ length: 100 }, (_, n) => chunkIds[(n * 7919) % chunks]),
      limits: { timeoutMs: 10_000, signal: new AbortController().signal },
    };
    const [startedAt, cpuBefore] = [performance.now(), process.cpuUsage()];
    const { lists, degradations } = await search.search(request);
    const { user, system } = process.cpuUsage(cpuBefore);
    if (lists.length !== 2 || degradations.length > 0) throw new Error('A search was degraded.');
    if (at < 0) continue;
    wall.push(performance.now() - startedAt);
    cpu.push((user + system) / 1000);
  }
  return {
    'dense p50 (ms)': rounded(median(wall)),
    'dense p95 (ms)': rounded(percentile(wall, 0.95)),
    'dense CPU p95 (ms)': rounded(percentile(cpu, 0.95)),
  };
}

/** The service's own search and cache. Only the models and Postgres are replaced. */
function searchOverMadeUpVectors(chunks: number) {
  const embedder = {
    embed: async (model, texts: string[]) =>
      texts.map((text) => [...madeUpVectors(text, spaceOf(model), 1)[0]]),
  };
  const vectorsOf = (version: string, space: string) =>
    madeUpVectors(version, space, CHUNKS_PER_DOCUMENT).map((vector, position) => ({
      position,
      vector,
    }));
  const stored = {
    ofDocuments: async (space: string, versions: string[]) =>
      new Map(versions.map((version) => [version, vectorsOf(version, space)])),
  };
  const everyDocumentIsEnglish = {
    rows: async ({ values: [versions] }) =>
      versions.map((documentVersion) => ({ documentVersion, language: 'en' })),
  };
  const settings = Object.assign(new DenseSettings(), { vectorCacheMb: Math.ceil(chunks / 500) });
  const languages = new DocumentLanguages(everyDocumentIsEnglish);
  const vectors = new MemoryVectors(languages, new VectorCache(stored, settings));
  return { search: new DenseSearch(embedder), vectors };
}

/** A cipher's stream is a quick source of seeded noise. */
function madeUpVectors(seed: string, space: string, count: number): Int8Array[] {
  const width = WIDTHS.get(space);
  const key = createHash('sha256').update(seed).digest();
  const cipher = createCipheriv('aes-256-ctr', key, Buffer.alloc(16));
  const noise = new Int8Array(cipher.update(Buffer.alloc(count * width)));
  return Array.from({ length: count }, (_, at) => noise.subarray(at * width, (at + 1) * width));
}

function madeUpSegments(documentCount: number): Segment[] {
  const segments = [];
  for (let first = 0; first < documentCount; first += DOCUMENTS_PER_SEGMENT) {
    const length = Math.min(DOCUMENTS_PER_SEGMENT, documentCount - first);
    const documents = Array.from({ length }, (_, at) => ({
      documentVersion: `version-${first + at}`,
      firstChunk: at * CHUNKS_PER_DOCUMENT,
      chunkCount: CHUNKS_PER_DOCUMENT,
    }));
    const chunkIds = documents.flatMap(({ documentVersion }) =>
      Array.from({ length: CHUNKS_PER_DOCUMENT }, (_, at) => `${documentVersion}-${at}`),
    );
    segments.push({ documents, chunkIds });
  }
  return segments;
}
