import type { SourceOptions } from './connectors/connector.js';

interface Place {
  url: string;
  options: Pick<SourceOptions, 'branch' | 'folder' | 'endpoint'>;
}

/** Whether two sources read the same place. Their other options only say how. */
export function isSameSource(one: Place, other: Place): boolean {
  return placeOf(one) === placeOf(other);
}

function placeOf({ url, options: { branch, folder, endpoint } }: Place): string {
  const address = url.startsWith('s3:') ? url : url.replace(/(\.git)?\/?$/, '');
  return JSON.stringify([address, branch, folder, endpoint?.replace(/\/$/, '')]);
}
