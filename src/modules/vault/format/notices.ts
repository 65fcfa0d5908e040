import { fingerprint } from '../../../common/hashing.js';
import type { DocumentKey } from '../../corpus/index.js';

/** In the order in which they are written and applied: a tombstone could purge what a hold keeps. */
export const NOTICE_KINDS = ['holds', 'releases', 'tombstones', 'reinstatements'] as const;

/** Also the folder that holds notices of that kind. */
export type NoticeKind = (typeof NOTICE_KINDS)[number];

/** One task, one document, one scope, or with every field null the whole project. */
export interface Target {
  taskId: string | null;
  scope: string | null;
  documentId: string | null;
}

/**
 * A tombstone, which names a task or a document, or a legal hold. A release has the id and the
 * target of its hold, and a reinstatement those of its document's tombstone.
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

/** The tombstone of one erasure of a document, or the reinstatement that follows it. */
export function documentNotice(
  { projectId, scope, documentId, erasures }: DocumentKey & { erasures: number },
  actor: string,
  at: string,
): Notice {
  const id = tombstoneIdOf(projectId, scope, documentId, erasures);
  return { id, projectId, taskId: null, scope, documentId, erasures, reason: null, actor, at };
}

/** Nobody can tell what a damaged hold covered, so this one covers the project until it is released. */
export function standInHold(projectId: string, name: string): Notice {
  return {
    id: `hold-${name}`,
    projectId,
    taskId: null,
    scope: null,
    documentId: null,
    erasures: null,
    reason: `Stands in for the vault's damaged hold ${name}. Place that hold again, then release this one.`,
    actor: 'vault',
    at: new Date().toISOString(),
  };
}

export const DAMAGED_TOMBSTONE_ADVICE =
  'A damaged tombstone stops all reading of its project. A running service whose database knows it ' +
  'writes it again. Otherwise restore the file from a copy, or move it out of the vault: then ' +
  'whatever it withdrew, and a backup or the vault still has, is readable again until you erase ' +
  'or withdraw it anew.';

export interface NoticesInForce {
  tombstones: Notice[];
  holds: Notice[];
}

export function inForce({
  tombstones,
  holds,
  releases,
}: NoticesInForce & { releases: Notice[] }): NoticesInForce {
  const released = new Set(releases.map(({ id }) => id));
  return { tombstones, holds: holds.filter(({ id }) => !released.has(id)) };
}
