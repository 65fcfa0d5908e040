import { buildSegment } from '../dist/src/modules/retrieval/sparse/build-segment.js';
import { graderOf } from './grading.js';

const QUESTIONS_PER_SET = 16;
const OTHER_CHUNKS = [1, 3, 8, 20];

/**
 * A team's first corpus may be a page or two, where most words of any question are unknown. To
 * teach that, this makes pairs of tiny sets from a real one: a few chunks with the one that holds
 * an answer, and the same chunks without it.
 */
export function smallCorporaOf(set) {
  const documents = [...set.documents.values()];
  const items = set.questions.filter(({ answerable, history }) => answerable && !history);
  const stride = Math.ceil(items.length / QUESTIONS_PER_SET);
  return items
    .filter((_, at) => at % stride === 0)
    .flatMap((item, at) => {
      const source = answeringChunk(set, item);
      if (!source) return [];
      const unrelated = documents.filter(
        ({ documentId }) => ![item.doc].flat().includes(documentId),
      );
      const others = spread(unrelated, OTHER_CHUNKS[at % OTHER_CHUNKS.length], at).map((each) => ({
        ...each,
        chunks: spread(each.chunks, 1, at),
      }));
      const tiny = (chosen, question) => ({
        documents: new Map(chosen.map((each) => [each.documentId, each])),
        segment: buildSegment(chosen),
        questions: [question],
      });
      return [tiny([source, ...others], item), tiny(others, { ...item, answerable: false })];
    });
}

/** The document, cut down to the answering chunk that shares most words with the question. */
function answeringChunk(set, item) {
  const answers = graderOf(item);
  const words = item.question.toLowerCase().match(/[a-z]{4,}|\p{sc=Han}{2}/gu) ?? [];
  const found = [item.doc].flat().flatMap((documentId) => {
    const document = set.documents.get(documentId);
    return (document?.chunks ?? []).flatMap((chunk) => {
      const text = document.text.slice(chunk.start, chunk.end);
      if (!answers(documentId, () => text)) return [];
      const shared = words.filter((word) => text.toLowerCase().includes(word)).length;
      return [{ shared, document: { ...document, chunks: [chunk] } }];
    });
  });
  return found.sort((one, other) => other.shared - one.shared)[0]?.document;
}

function spread(items, count, seed) {
  const length = Math.min(count, items.length);
  const stride = Math.floor(items.length / length);
  return Array.from({ length }, (_, at) => items[(seed * 7919 + at * stride) % items.length]);
}
