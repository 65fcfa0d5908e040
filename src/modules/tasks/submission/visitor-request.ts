import { Problem } from '../../../common/problem.js';
import { completeRequest, REQUEST_DEFAULTS, type TaskRequest } from '../task-request.js';

/** Any other field stays at its default, so one that is added later is closed to visitors. */
const OPEN_FIELDS = ['question', 'corpusScope', 'filter', 'followUpTo', 'limits'];

/** With no tools, a further step can only repeat a report that was refused. */
const MAX_STEPS = 3;

/** A visitor asks a plain question of the live documents, at no more than the usual cost. */
export function asVisitorRequest(sent: TaskRequest): TaskRequest {
  const plain = new Map(Object.entries(completeRequest({ question: sent.question })));
  for (const [name, value] of Object.entries(sent)) {
    if (OPEN_FIELDS.includes(name) || JSON.stringify(value) === JSON.stringify(plain.get(name)))
      continue;
    throw Problem.forbidden(`A visitor may not set ${name}. Leave it out, or use a key.`);
  }
  const { maxSteps, maxEvidenceChunks } = sent.limits;
  return {
    ...sent,
    limits: {
      maxSteps: Math.min(maxSteps, MAX_STEPS),
      maxEvidenceChunks: Math.min(maxEvidenceChunks, REQUEST_DEFAULTS.limits.maxEvidenceChunks),
    },
  };
}
