import type { SourceDefinition } from './connectors/connector.js';

/** Names a source after its repository, host or bucket, with a number if that name is taken. */
export function sourceNameFor({ kind, url }: SourceDefinition, taken: string[]): string {
  const { hostname, pathname } = new URL(url);
  const repository = /([^/]+?)(?:\/?\.git)?\/*$/.exec(pathname)?.[1];
  const written = kind === 'git' ? (repository ?? hostname) : hostname;
  const base =
    written
      .toLowerCase()
      .replace(/[^\w.-]+/g, '-')
      .replace(/^[.-]+/, '')
      .slice(0, 60) || kind;
  let name = base;
  for (let number = 2; taken.includes(name); number++) name = `${base}-${number}`;
  return name;
}
