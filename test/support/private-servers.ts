import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { processIdentity } from '../../src/cli/local-servers/process-identity.js';

/** The latest run of one of a data directory's private servers. */
export function privateServer(dataDir: string, name: 'postgres' | 'redis') {
  const file = join(dataDir, 'servers', `${name}.json`);
  if (!existsSync(file)) return undefined;
  const { pid, port, identity } = JSON.parse(readFileSync(file, 'utf8'));
  return { pid, port, running: identity !== undefined && processIdentity(pid) === identity };
}

export function runningServers(dataDir: string): string[] {
  return (['postgres', 'redis'] as const).filter((name) => privateServer(dataDir, name)?.running);
}
