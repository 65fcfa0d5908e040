import { validateClaims } from '../../src/modules/artifacts/validation/validate-claims.js';
import { RULES_ONLY } from '../../src/modules/grounding/judge.js';
import { answerOf } from '../../src/modules/planners/extractive/answer.js';
import type { Evidence } from '../../src/modules/retrieval/index.js';
import { storedDocument } from './small-manual.js';

/** The evidence from one page, if the ranker were sure of the text `best` in it. */
export async function evidenceAt(source: string, best: string, name = 'a.md'): Promise<Evidence> {
  const document = await storedDocument(name, source);
  const start = document.text.lastIndexOf(best);
  const chunk = document.chunks.find(({ end }) => end > start);
  if (start < 0 || !chunk) throw new Error(`The page does not hold "${best}".`);
  const found = { document, chunkId: chunk.chunkId, score: 1 };
  return {
    mode: 'sparse',
    candidates: [],
    passages: [{ ...found, span: chunk }],
    spans: [{ ...found, span: { start, end: start + best.length } }],
    confidence: 1,
    unknownTerms: [],
    degradations: [],
  };
}

/** The validated answer from that evidence. */
export async function answerAt(question: string, source: string, best: string, name?: string) {
  const evidence = await evidenceAt(source, best, name);
  const claims = answerOf(question, evidence.spans);
  return validateClaims({ kind: 'report', claims }, evidence, question, RULES_ONLY);
}
