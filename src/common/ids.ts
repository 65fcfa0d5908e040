import { v7 } from 'uuid';

/** `task-0199…`. Ids of one kind sort by creation time, so indexes on them grow at one end. */
export function newId(kind: string): string {
  return `${kind}-${v7().replaceAll('-', '')}`;
}

/** Sorts before every id of this kind made at or after `epochMs`, and after those made earlier. */
export function idBoundary(kind: string, epochMs: number): string {
  return `${kind}-${Math.max(0, Math.floor(epochMs)).toString(16).padStart(12, '0')}`;
}

/** When an id from `newId` was made. */
export function timeOf(id: string): Date {
  return new Date(parseInt(id.slice(-32, -20), 16));
}
