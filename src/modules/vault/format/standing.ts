import { type Provenance, sourcesOf } from './manifest.js';
import type { Notice, NoticesInForce, Target } from './notices.js';

/**
 * An artifact's state under tombstones, holds and retention. All but `readable` have a tombstone,
 * and `held` and `retained` say why the content is still kept.
 */
export type Standing = 'readable' | 'held' | 'retained' | 'deleted';

export function standingOf(
  artifact: Provenance,
  { tombstones, holds }: NoticesInForce,
  now: Date,
): Standing {
  if (!tombstones.some((tombstone) => withdraws(tombstone, artifact))) return 'readable';
  if (holds.some((hold) => covers(hold, artifact))) return 'held';
  const { until } = artifact.retention;
  return until !== null && new Date(until) > now ? 'retained' : 'deleted';
}

/**
 * Whether a tombstone covers an artifact. Unlike a hold, a tombstone that names no task and no
 * document covers nothing.
 */
export function withdraws(tombstone: Notice, artifact: Provenance): boolean {
  const { taskId, documentId, erasures } = tombstone;
  return (taskId ?? documentId) !== null && covers(tombstone, artifact, erasures ?? Infinity);
}

export function covers(target: Target, artifact: Provenance, generations = Infinity): boolean {
  const { taskId, scope, documentId } = target;
  if (taskId !== null) return taskId === artifact.resource.id;
  if (scope === null) return true;
  return sourcesOf(artifact).some(
    (source) =>
      source.scope === scope &&
      (documentId === null || documentId === source.documentId) &&
      source.generation < generations,
  );
}
