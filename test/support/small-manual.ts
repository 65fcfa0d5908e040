import { chunkDocument } from '../../src/modules/parsing/chunk-document.js';
import type { StoredDocument } from '../../src/modules/corpus/index.js';
import { answerOf } from '../../src/modules/planners/extractive/answer.js';
import { DEFAULT_MIN_CONFIDENCE } from '../../src/modules/retrieval/ranking/weights.js';
import { packEvidence } from '../../src/modules/retrieval/ranking/pack-evidence.js';
import { runByWords } from '../../src/modules/retrieval/pipeline/pipeline.js';
import { toEvidence } from '../../src/modules/retrieval/pipeline/to-evidence.js';
import { buildSegment } from '../../src/modules/retrieval/sparse/build-segment.js';
import { maskSegment } from '../../src/modules/retrieval/sparse/masked-segment.js';
import { MemoryIndex } from '../../src/modules/retrieval/sparse/memory-index.js';
import type { Hit } from '../../src/modules/retrieval/sparse/sparse-index.js';
import { parse } from './parsed-blocks.js';

export async function storedDocument(documentId: string, content: string): Promise<StoredDocument> {
  const parsed = await parse(documentId, content);
  return {
    ...parsed,
    scope: 'manual',
    documentId,
    documentVersion: documentId,
    title: parsed.title ?? documentId,
    url: null,
    chunks: chunkDocument(parsed).map((chunk, at) => ({
      ...chunk,
      chunkId: `${documentId}#${at}`,
    })),
  };
}

/** Some pages, indexed in this process, to ask without a service. */
export async function smallManual(pages: Record<string, string>) {
  const documents = await Promise.all(
    Object.entries(pages).map(([name, content]) => storedDocument(name, content)),
  );
  const index = new MemoryIndex([maskSegment(buildSegment(documents), () => true)]);
  const load = (hits: Hit[]) =>
    hits.map((hit) => documents.find((it) => it.documentId === hit.document.documentId) ?? null);
  const find = (question: string) => runByWords({ question, earlier: [], rewrites: [] }, index);
  const evidenceFor = (question: string) => {
    const result = find(question);
    const packed = packEvidence(result.ranking, 6);
    return toEvidence(result, packed, load(packed.chunks.map(({ hit }) => hit)));
  };
  const claimsFor = (question: string) => {
    const { confidence, spans } = evidenceFor(question);
    return confidence < DEFAULT_MIN_CONFIDENCE ? [] : answerOf(question, spans);
  };
  const answer = (question: string) => claimsFor(question).map(({ text }) => text);
  return { index, load, find, evidenceFor, claimsFor, answer };
}
