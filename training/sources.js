import { languageOf } from '../dist/src/modules/policy/releases/language.js';
import {
  embeddersOf,
  supportsLanguage,
  scorerOf,
} from '../dist/src/modules/policy/releases/model-choice.js';
import { chunkText } from '../dist/src/modules/retrieval/dense/chunk-text.js';
import { denseLists } from '../dist/src/modules/retrieval/dense/dense-lists.js';
import { roleOf } from '../dist/src/modules/retrieval/dense/embedding-space.js';
import { SegmentVectors } from '../dist/src/modules/retrieval/dense/segment-vectors.js';
import { quantise } from '../dist/src/modules/retrieval/dense/vectors.js';
import { dot } from '../dist/src/modules/retrieval/ranking/arithmetic.js';
import { maskSegment } from '../dist/src/modules/retrieval/sparse/masked-segment.js';
import { MemoryIndex } from '../dist/src/modules/retrieval/sparse/memory-index.js';
import { RELEASE_MODELS } from './cached-models.js';

/** Each fit scans for the same queries again. */
class RememberingVectors extends SegmentVectors {
  #scans = new WeakMap();

  cosines(query, visible) {
    if (!this.#scans.has(query)) this.#scans.set(query, super.cosines(query, visible));
    return this.#scans.get(query);
  }
}

/** What the pipeline reads of a corpus, with no database. With no `models`, it has words alone. */
export async function sourcesOf({ documents, segment }, models) {
  const index = new MemoryIndex([maskSegment(segment, () => true)]);
  const load = (hits) => hits.map(({ document }) => documents.get(document.documentId));
  if (!models) return { index, load };
  return {
    index,
    load,
    models: await searchModelsOf({ documents, segment }, models),
    judge: models.judge,
  };
}

async function searchModelsOf({ documents, segment }, models) {
  const languages = new Map([...documents.values()].map((each) => [each, languageOf(each.text)]));
  const spaces = [];
  for (const embedder of embeddersOf(RELEASE_MODELS)) {
    const covered = segment.documents
      .map(({ documentId }) => documents.get(documentId))
      .map((document) => (supportsLanguage(embedder, languages.get(document)) ? document : null));
    const part = await embedAll(segment, covered, (text) => models.embed(embedder, text));
    if (part.vectors) spaces.push({ embedder, part, queries: new Map() });
  }
  const [{ embedder: multilingual }] = spaces;

  return {
    areDefaults: true,
    async nearest(texts, alsoChunkIds) {
      const scans = [];
      for (const { embedder, part, queries } of spaces) {
        for (const [query, text] of texts.entries()) {
          if (!supportsLanguage(embedder, languageOf(text))) continue;
          if (!queries.has(text)) queries.set(text, quantised(await models.embed(embedder, text)));
          const vector = queries.get(text);
          scans.push({ role: roleOf(embedder), query, vector, parts: [part], complete: true });
        }
      }
      return denseLists(scans, alsoChunkIds);
    },
    async relevance(query, chunks) {
      const all = [languageOf(query), ...chunks.map(({ document }) => languages.get(document))];
      const scorer = scorerOf(RELEASE_MODELS, ...all);
      const scores = await Promise.all(chunks.map(({ text }) => models.score(scorer, query, text)));
      return { role: roleOf(scorer), scores };
    },
    async similarity(query, units) {
      const asked = await models.embed(multilingual, query);
      const vectors = await Promise.all(units.map(({ text }) => models.embed(multilingual, text)));
      return vectors.map((vector) => dot(asked, vector));
    },
  };
}

/** `documents` go with those of the segment, and are null where the embedder does not read one. */
async function embedAll(segment, documents, embed) {
  let vectors;
  for (const [at, document] of documents.entries()) {
    const stored = await Promise.all(
      (document?.chunks ?? []).map(async (chunk, position) => ({
        position,
        vector: quantised(await embed(chunkText(document, chunk))),
      })),
    );
    if (stored.length === 0) continue;
    vectors ??= new RememberingVectors(segment, stored[0].vector.length);
    vectors.put(at, stored);
  }
  return { vectors, visible: Uint8Array.from(documents, (document) => Number(document !== null)) };
}

function quantised(vector) {
  return quantise(Array.from(vector));
}
