import { randomUUID } from 'node:crypto';
import type { Operation, Shape } from './operation.js';

export type Known = Record<string, unknown>;

/** Optional fields without which an operation would be refused early, or would name nothing. */
const ALSO_NEEDED: Record<string, string[]> = {
  ...Object.fromEntries(
    ['createResearchTask', 'search', 'tool ask', 'tool check_claim', 'tool search'].map((name) => [
      name,
      ['corpusScope'],
    ]),
  ),
  addIngestionFiles: ['content'],
  decideHandoff: ['expectedVersion'],
  placeVaultHold: ['projectId', 'taskId'],
  createEvaluation: ['scope', 'suite'],
  addSuiteCase: ['scope', 'taskId'],
};

/** A good input, with the values in `known` wherever a field has their name. */
export function inputFor({ name, input }: Operation, known: Known) {
  const taskId = /^recovered(Report|Text)$/.test(name) ? known.lostTaskId : known.taskId;
  // A scope takes each source once.
  const url = name === 'createSource' ? `${String(known.url)}/${randomUUID()}/` : known.url;
  return sampleOf(input, '', { ...known, taskId, url }, ALSO_NEEDED[name]);
}

export function sampleOf(shape: Shape, name: string, known: Known, also: string[] = []) {
  if (shape.type === 'object') {
    const fields = Object.entries(shape.properties ?? {})
      .filter(([field]) => shape.required?.includes(field) || also.includes(field))
      .map(([field, inner]) => [field, sampleOf(inner, field, known, also)]);
    return Object.fromEntries(fields);
  }
  if (/^idempotency-?key$/i.test(name)) return randomUUID();
  if (shape.type === 'array') return known[name] ?? [sampleOf(shape.items, '', known, also)];
  if (name in known) return known[name];
  if (shape.enum) return shape.enum[0];
  if (shape.format === 'date-time') return new Date(Date.now() + 86_400_000).toISOString();
  return { integer: 1, number: 1, boolean: false }[shape.type] ?? 'sample';
}
