import { accepted, type Api } from './api.js';
import { until } from './eventually.js';
import { type ChatBody, promptOf, type Reply, report } from './model-server.js';

export const GATEWAY = {
  question: 'Which port does the ingest gateway listen on?',
  sentence: 'The ingest gateway listens on port 8443.',
};

const KNOWN_ANSWERS = {
  [GATEWAY.question]: GATEWAY.sentence,
  'Which port does the Lantern': 'The Lantern gateway listens on port 8443.',
  'Does the Lantern gateway retry': 'The Lantern gateway does not retry a rejected upload.',
  'How long are Lantern backups': 'Lantern backups are kept for 35 days.',
  任务队列最多容纳多少: '任务队列最多容纳 500 个任务。',
};

/** On a busy machine, any release can seem slower than the one before. */
export const NO_LATENCY_LIMIT = { maxLatencyRatio: 1_000_000 };

/** A chat model that passes the built-in suite, and abstains on anything that it does not know. */
export function competentModel(body: ChatBody): Reply {
  const known = Object.entries(KNOWN_ANSWERS).find(([asked]) => promptOf(body).includes(asked));
  return known ? report(known[1]) : report();
}

export async function createRelease(api: Api, input: object): Promise<string> {
  return accepted(await api.post('/v1/releases', input)).releaseId;
}

export async function activeReleaseId(api: Api): Promise<string> {
  return accepted(await api.get('/v1/releases/active')).releaseId;
}

/** Gives the decision once it has this status, or by default once it is final. */
export function waitForDecision(api: Api, decisionId: string, status?: string) {
  return until(async () => {
    const decision = accepted(await api.get(`/v1/release-decisions/${decisionId}`));
    return (decision.decidedAt !== null || decision.status === status) && decision;
  });
}

/** Gives the decision once it is final or, if the terms ask for one, once its canary has begun. */
export async function promote(api: Api, releaseId: string, terms: object = {}) {
  const path = `/v1/releases/${releaseId}/promotion`;
  const { decisionId } = accepted(
    await api.post(path, { canaryPercent: 0, ...NO_LATENCY_LIMIT, ...terms }),
  );
  return waitForDecision(api, decisionId, 'canary');
}

export function stagesOf({ stages }: { stages: { name: string; status: string }[] }) {
  return Object.fromEntries(stages.map(({ name, status }) => [name, status]));
}

/** Gives the finished evaluation, with its first hundred results by case id. */
export async function waitForEvaluation(api: Api, evaluationId: string) {
  const path = `/v1/evaluations/${evaluationId}`;
  const evaluation = await until(async () => {
    const read = accepted(await api.get(path));
    return read.status === 'finished' && read;
  });
  const { items } = accepted(await api.get(`${path}/results`, { query: { limit: 100 } }));
  const results = Object.fromEntries(items.map((one: { caseId: string }) => [one.caseId, one]));
  return { ...evaluation, results };
}

export async function evaluate(api: Api, input: object) {
  return waitForEvaluation(api, accepted(await api.post('/v1/evaluations', input)).evaluationId);
}

export async function replay(api: Api, taskId: string, input: object = {}) {
  const { replayId } = accepted(await api.post(`/v1/research-tasks/${taskId}/replays`, input));
  return until(async () => {
    const read = accepted(await api.get(`/v1/replays/${replayId}`));
    return read.status === 'finished' && read;
  });
}
