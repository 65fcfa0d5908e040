const SENTENCES: Partial<Record<string, string>> = {
  PLANNER_UNAVAILABLE:
    'The language model was unavailable, so this report only quotes the documents.',
  REWRITE_UNAVAILABLE:
    'The model that restates questions was unavailable, so the question was searched as asked.',
  DENSE_SEARCH_UNAVAILABLE: 'Search by meaning was unavailable, so only search by words was used.',
  EMBEDDER_NOT_READY:
    'A model that searches by meaning is not ready, so this answer leans on search by words.',
  SCORER_NOT_READY: 'The model that judges passages is not ready, so they were ranked without it.',
  DENSE_INDEX_INCOMPLETE:
    'Some documents are not yet embedded, so this answer leans on search by words.',
  DENSE_INDEX_TOO_LARGE:
    'The documents are too many to search by meaning, so only search by words was used.',
  RERANKER_UNAVAILABLE: 'The reranking model was unavailable, so passages are in rule-based order.',
  COMPARED_BY_WORDS:
    'A built-in model or its vectors were missing, so this evaluation did without all of them.',
  ENTAILMENT_NOT_READY:
    'The entailment model is not ready, so only the exact rules judged support.',
  ENTAILMENT_UNAVAILABLE: 'The entailment model failed, so only the exact rules judged support.',
  BUDGET_SPENT: 'The budget ran out before the planner had finished.',
  BUDGET_NEARLY_SPENT: 'The budget was nearly spent, so fewer passages and steps were used.',
};

export function describeDegradation(code: string): string {
  return SENTENCES[code] ?? `This report was made in a degraded mode (${code}).`;
}
