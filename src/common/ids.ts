import { v7 } from 'uuid';

/** `task-0199…`. Ids of one kind sort by creation time, so indexes on them grow at one end. */
export function newId(kind: string): string {
  return `${kind}-${v7().replaceAll('-', '')}`;
}
