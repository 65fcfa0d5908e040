import { spawn, type ChildProcess } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { join } from 'node:path';
import type { DataDirectory } from '../../common/data-directory/index.js';
import { notInstalled } from './installation.js';
import { LocalServer } from './local-server.js';
import { LOOPBACK } from './ports.js';
import { findRedis } from './programs.js';

/** A private Redis without persistence. It carries only wake-ups, which Postgres can send again. */
export class RedisServer extends LocalServer {
  constructor(directory: DataDirectory) {
    super('redis', directory);
  }

  get url(): string {
    return `redis://:${this.password}@${LOOPBACK}:${this.port}`;
  }

  protected async launch(log: number): Promise<ChildProcess> {
    const program = findRedis();
    if (!program) throw notInstalled(['redis']);
    // In a file, because every user can read a command line.
    const settings = [
      `bind ${LOOPBACK}`,
      `port ${this.port}`,
      `requirepass ${this.password}`,
      'save ""',
      'maxmemory-policy noeviction',
    ];
    await writeFile(join(this.folder, 'redis.conf'), settings.join('\n'), { mode: 0o600 });
    return spawn(program, ['./redis.conf'], {
      argv0: 'redis-server',
      cwd: this.folder,
      env: { LC_ALL: 'C' },
      stdio: ['ignore', log, log],
    });
  }

  protected isReady(): Promise<boolean> {
    return new Promise((resolve) => {
      const socket = connect(this.port, LOOPBACK);
      socket.setTimeout(1000, () => socket.destroy());
      socket.on('error', () => socket.destroy()).on('close', () => resolve(false));
      socket.once('data', (reply) => {
        resolve(reply.toString().startsWith('+OK'));
        socket.destroy();
      });
      socket.write(`AUTH ${this.password}\r\n`);
    });
  }
}
