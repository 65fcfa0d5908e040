import { validateClaims } from '../../dist/src/modules/artifacts/validation/validate-claims.js';
import { RULES_ONLY } from '../../dist/src/modules/grounding/judge.js';
import { ClaimCheckPlanner } from '../../dist/src/modules/planners/claim-check/claim-check-planner.js';
import { WEIGHTS } from '../../dist/src/modules/retrieval/ranking/weights.js';
import { evidenceOf, MODES } from '../../training/asking.js';
import { sourcesOf } from '../../training/sources.js';

/** As many as `footnote check` asks for. */
const EVIDENCE_CHUNKS = 10;

/** The search, planner and validator of a task, without the database and the queue around them. */
export async function checkerOver(set, models, byWords: boolean) {
  const sources = await sourcesOf(set, byWords ? undefined : models);
  const search = sources.models ? MODES.models : MODES.words;
  const judge = models?.judge ?? RULES_ONLY;
  return async (question: string) => {
    const understanding = { question, earlier: [], rewrites: [] };
    const evidence = evidenceOf(
      await search({ understanding, sources }, WEIGHTS),
      sources,
      EVIDENCE_CHUNKS,
    );
    const proposal = await new ClaimCheckPlanner().propose({ question, evidence, judge });
    return validateClaims(proposal, evidence, question, judge);
  };
}
