import type { SourceOptions } from './connectors/connector.js';

interface SourceLocation {
  url: string;
  options: Pick<SourceOptions, 'branch' | 'folder' | 'endpoint'>;
}

/** Whether two sources read the same location, whatever their other options. */
export function isSameSource(first: SourceLocation, second: SourceLocation): boolean {
  return locationKey(first) === locationKey(second);
}

function locationKey({ url, options: { branch, folder, endpoint } }: SourceLocation): string {
  const address = url.startsWith('s3:') ? url : url.replace(/(\.git)?\/?$/, '');
  return JSON.stringify([address, branch, folder, endpoint?.replace(/\/$/, '')]);
}
