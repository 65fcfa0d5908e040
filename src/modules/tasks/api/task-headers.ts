import { Problem } from '../../../common/problem.js';

export function etagOf(version: number): string {
  return `"task-version-${version}"`;
}

/**
 * The versions that `If-Match` or `If-None-Match` names, or nothing if any will do. A weak tag
 * counts too, because proxies that compress a response weaken its tag.
 */
export function versionsIn(header: string | undefined): number[] | undefined {
  if (header === undefined || header.trim() === '*') return undefined;
  return [...header.matchAll(/task-version-(\d+)/g)].map(([, version]) => Number(version));
}

/** RFC 7240: a preference that is not understood is ignored. */
export function preferredWait(header: string | undefined): number {
  return Number(/(?:^|,)\s*wait\s*=\s*"?(\d+)"?\s*(?:[,;]|$)/i.exec(header ?? '')?.[1] ?? 0);
}

/** `Last-Event-ID` wins, since an `EventSource` that reconnects keeps the `after` of its first URL. */
export function resumePoint(
  taskId: string,
  lastEventId: string | undefined,
  after: unknown,
): number {
  const cursor = lastEventId ? lastEventId.replace(`${taskId}:`, '') : (after ?? '-1');
  if (typeof cursor === 'string' && /^(-1|\d{1,9})$/.test(cursor)) return Number(cursor);
  throw Problem.invalid(
    `Resume with the id of an event of this task, such as ${taskId}:2, or with ?after=2.`,
  );
}
