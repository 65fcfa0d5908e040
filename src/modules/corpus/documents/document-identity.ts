import { sha256 } from '../../../common/hashing.js';

export interface ScopeKey {
  projectId: string;
  scope: string;
}

/** A document, whatever its version. */
export interface DocumentKey extends ScopeKey {
  documentId: string;
}

/**
 * A version's id binds its place and its content. Its generation, the number of erasures that the
 * document had been through before, is a suffix: the same text stored again after a reinstatement
 * gets a new id, and an id alone shows whether a tombstone covers it.
 */
export function documentVersionOf(
  { projectId, scope, documentId }: DocumentKey,
  contentSha256: string,
  generation: number,
): string {
  const digest = sha256(JSON.stringify([projectId, scope, documentId, contentSha256])).slice(0, 32);
  return inGeneration(digest, generation);
}

/** The id of the same content in another generation. */
export function inGeneration(documentVersion: string, generation: number): string {
  const digest = documentVersion.replace(/\.\d+$/, '');
  return generation === 0 ? digest : `${digest}.${generation}`;
}

export function generationOf(documentVersion: string): number {
  return Number(/\.(\d+)$/.exec(documentVersion)?.[1] ?? 0);
}

/** Whether a document that has been erased `erasures` times lost this version. */
export function isErasedVersion(documentVersion: string, erasures: number): boolean {
  return generationOf(documentVersion) < erasures;
}

export function chunkIdOf(documentVersion: string, position: number): string {
  return `${documentVersion}-${position}`;
}

export function placeOfChunk(chunkId: string): { documentVersion: string; position: number } {
  const dash = chunkId.lastIndexOf('-');
  return { documentVersion: chunkId.slice(0, dash), position: Number(chunkId.slice(dash + 1)) };
}
