import { fingerprint } from '../../../common/hashing.js';

export const NOTICE_KINDS = ['tombstones', 'holds', 'releases'] as const;

/** Also the folder that holds notices of that kind. */
export type NoticeKind = (typeof NOTICE_KINDS)[number];

/** One task, one document, one scope, or with every field null the whole project. */
export interface Target {
  taskId: string | null;
  scope: string | null;
  documentId: string | null;
}

/**
 * A tombstone, which names a task or a document; a legal hold; or a hold's release, which has the
 * id and the target of the hold.
 */
export interface Notice extends Target {
  id: string;
  projectId: string;
  /** In a document's tombstone, how often it has now been erased. Earlier generations are gone. */
  erasures: number | null;
  reason: string | null;
  actor: string;
  at: string;
}

/** The same withdrawal gets the same id in every database, so repeating it is harmless. */
export function tombstoneIdOf(...target: (string | number)[]): string {
  return `tombstone-${fingerprint(target).slice(0, 32)}`;
}

export interface NoticesInForce {
  tombstones: Notice[];
  holds: Notice[];
}

export function inForce({
  tombstones,
  holds,
  releases,
}: Record<NoticeKind, Notice[]>): NoticesInForce {
  const released = new Set(releases.map(({ id }) => id));
  return { tombstones, holds: holds.filter(({ id }) => !released.has(id)) };
}
