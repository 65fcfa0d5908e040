import { fingerprint } from '../../../common/hashing.js';
import type { DocumentKey } from '../../corpus/index.js';

/**
 * The kinds of notice, in the order in which they are written and applied. Holds come first,
 * because a tombstone could purge what a hold keeps.
 */
export const NOTICE_KINDS = ['holds', 'releases', 'tombstones', 'reinstatements'] as const;

/** A kind is also the name of the folder that holds its notices. */
export type NoticeKind = (typeof NOTICE_KINDS)[number];

/**
 * What a notice covers: one task, one document, one scope, or the whole project if every field is
 * null.
 */
export interface Target {
  taskId: string | null;
  scope: string | null;
  documentId: string | null;
}

/**
 * A record that withdraws or keeps content: a tombstone for a task or a document, or a legal hold.
 * A release has the id and target of its hold, and a reinstatement has those of its document's
 * tombstone.
 */
export interface Notice extends Target {
  id: string;
  projectId: string;
  /**
   * In a document's tombstone, the number of times that it has been erased. All earlier generations
   * are withdrawn.
   */
  erasures: number | null;
  reason: string | null;
  actor: string;
  at: string;
}

/**
 * Derives a tombstone's id from its target, so that repeating a withdrawal in any database is
 * harmless.
 */
export function tombstoneIdOf(...target: (string | number)[]): string {
  return `tombstone-${fingerprint(target).slice(0, 32)}`;
}

/** Makes the tombstone for one erasure of a document, or the reinstatement that follows it. */
export function documentNotice(
  { projectId, scope, documentId, erasures }: DocumentKey & { erasures: number },
  actor: string,
  at: string,
): Notice {
  const id = tombstoneIdOf(projectId, scope, documentId, erasures);
  return { id, projectId, taskId: null, scope, documentId, erasures, reason: null, actor, at };
}

/**
 * Makes a hold to replace a damaged one. Its target is unknown, so this covers the whole project
 * until it is released.
 */
export function placeholderHold(projectId: string, name: string): Notice {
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
