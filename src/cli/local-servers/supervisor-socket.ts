import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { connect, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { ServerName } from './programs.js';

/** A process sends the names of the servers that it needs, and gets this. One line of JSON each. */
export type SupervisorReply = { urls: Partial<Record<ServerName, string>> } | { error: string };

/** macOS allows a socket's path 104 bytes, and Linux 108. */
const MAX_SOCKET_PATH_BYTES = 100;

export function connectToSupervisor(folder: string): Promise<Socket | undefined> {
  return tryConnect(folder, termName(latestTerm(folder)));
}

/**
 * Makes `server` the one supervisor of the working directory, unless another is alive. A socket
 * dies with its process, so no lock can go stale; and each supervisor takes the next number
 * rather than replacing a dead one's socket, so of several that race only one succeeds.
 */
export async function becomeSupervisor(server: Server): Promise<boolean> {
  const last = latestTerm('.');
  const rival = await tryConnect('.', termName(last));
  rival?.destroy();
  if (rival) return false;
  const socket = `${randomBytes(6).toString('hex')}.sock`;
  await once(server.listen(socket), 'listening');
  try {
    symlinkSync(socket, termName(last + 1));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
  if (latestTerm('.') !== last + 1) return false;
  const outdated = (name: string) =>
    /^supervisor-|\.sock$/.test(name) && ![socket, termName(last + 1)].includes(name);
  for (const name of readdirSync('.').filter(outdated)) rmSync(name, { force: true });
  return true;
}

export function send(socket: Socket, message: ServerName[] | SupervisorReply): void {
  socket.write(`${JSON.stringify(message)}\n`);
}

/** Reads one message. Returns undefined if the connection closes first. */
export function receive<Message>(socket: Socket): Promise<Message | undefined> {
  return new Promise((resolve) => {
    const lines = createInterface({ input: socket });
    lines.once('line', (line) => resolve(JSON.parse(line) as Message));
    lines.on('error', () => resolve(undefined));
    socket.once('close', () => resolve(undefined));
  });
}

const termName = (term: number) => `supervisor-${term}`;

function latestTerm(folder: string): number {
  const terms = readdirSync(folder).map((name) => /^supervisor-(\d+)$/.exec(name)?.[1] ?? 0);
  return Math.max(0, ...terms.map(Number));
}

async function tryConnect(folder: string, name: string): Promise<Socket | undefined> {
  const path = join(folder, name);
  if (Buffer.byteLength(path) > MAX_SOCKET_PATH_BYTES) {
    const shortcut = mkdtempSync('/tmp/footnote-');
    symlinkSync(path, join(shortcut, name));
    return tryConnect(shortcut, name).finally(() => rmSync(shortcut, { recursive: true }));
  }
  return new Promise((resolve) => {
    const socket = connect(path, () => resolve(socket)).on('error', () => resolve(undefined));
  });
}
