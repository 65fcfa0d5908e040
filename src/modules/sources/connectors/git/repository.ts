import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { PARSING_LIMITS } from '../../../parsing/index.js';
import { SourceFailure } from '../connector.js';
import { type SyncSession, tooLarge } from '../sync-session.js';
import { readBody } from '../source-http.js';
import { asText, GitFailed, runGit } from './git-process.js';
import { fetchFailure, type GitRemote } from './git-remote.js';

const WATCH_MS = 250;
/** A fetch that receives nothing for this long has stalled, even if its server still answers. */
const STALL_MS = 100_000;
/** The limit on the list of files. A few small trees can name each other billions of times. */
const MAX_TREE_BYTES = 128 * 1024 * 1024;

export interface TreeEntry {
  path: string;
  id: string;
  /** False for a symbolic link and for a submodule. */
  isFile: boolean;
}

/**
 * One commit in a bare repository. Nothing is checked out, so no hook, filter or link takes effect.
 * Where the server can leave files out, each is downloaded only when it is asked for.
 */
export class GitRepository {
  commit = '';
  private gitDir = '';
  /** The sizes of the objects that have been downloaded, by id. */
  private sizes = new Map<string, number>();
  private readonly unpacked = new Set<string>();

  constructor(
    private readonly session: SyncSession,
    private readonly remote: GitRemote,
  ) {}

  async fetchCommit(): Promise<void> {
    await this.clone('partial.git', ['--filter=blob:none']).catch((error: unknown) =>
      this.rethrowAsSourceFailure(error),
    );
    this.commit = await this.git(['rev-parse', '--verify', 'FETCH_HEAD^{commit}'], asText);
  }

  async tree(): Promise<TreeEntry[]> {
    const listed = await this.git(['ls-tree', '-r', '-z', this.commit], async (stdout) => {
      const bytes = await readBody(stdout, MAX_TREE_BYTES);
      if (!bytes) throw tooLarge('has too many files to list');
      return bytes.toString();
    });
    return [...listed.matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g)].map(
      ([, mode = '', id = '', path = '']) => ({
        path,
        id,
        isFile: mode.startsWith('100'),
      }),
    );
  }

  sizeOf(id: string): number | undefined {
    return this.sizes.get(id);
  }

  /**
   * Makes these files ready for `read`, except those that are too large. Calls must not overlap.
   */
  async load(ids: string[]): Promise<void> {
    const due = [...new Set(ids)].filter((id) => !this.unpacked.has(id));
    const missing = due.filter((id) => !this.sizes.has(id));
    if (missing.length > 0)
      await this.fetchBlobs(missing).catch((error: unknown) => this.rethrowAsSourceFailure(error));
    const small = due.filter((id) => (this.sizes.get(id) ?? 0) <= PARSING_LIMITS.fileBytes);
    if (small.length === 0) return;
    if (!small.every((id) => this.sizes.has(id))) {
      const message = `${this.session.source.url} did not send every file of ${this.commit}.`;
      throw new SourceFailure('SOURCE_INCOMPLETE', message);
    }
    // A pack of a few kilobytes can unpack to gigabytes.
    this.session.countUnpacked(small.reduce((sum, id) => sum + (this.sizes.get(id) ?? 0), 0));
    await this.git(['cat-file', '--batch=', '--buffer'], (out) => this.unpack(small, out), small);
  }

  read(id: string): Promise<Buffer> {
    return this.session.scratch.get(id);
  }

  private async fetchBlobs(ids: string[]): Promise<void> {
    const wanted = ['--filter=blob:none', '--no-write-fetch-head', '--stdin', 'origin'];
    try {
      await this.fetch(wanted, ids);
    } catch (error) {
      // Protocol version 0, which git uses with a plain sshd, refuses to send a blob by its id.
      if (!(error instanceof GitFailed && /unadvertised|not our ref/.test(error.message)))
        throw error;
      await this.clone('whole.git', []);
    }
  }

  private async clone(name: string, filter: string[]): Promise<void> {
    this.gitDir = join(this.session.scratch.path, name);
    await this.git(['init', '--quiet', '--bare', '--template='], asText);
    await this.git(['config', 'remote.origin.url', this.remote.url], asText);
    const { branch = 'HEAD' } = this.session.source.options;
    await this.fetch(['--depth=1', ...filter, '--', 'origin', branch]);
  }

  private async fetch(args: string[], ids: string[] = []): Promise<void> {
    const { session, gitDir } = this;
    // With negotiation, the server would assume that the files of a local commit are here too.
    const command = [
      '-c',
      'fetch.negotiationAlgorithm=noop',
      'fetch',
      '--quiet',
      '--no-tags',
      ...args,
    ];
    const count = await this.downloadCounter();
    const watch = setInterval(
      () => void count().catch((error: unknown) => session.stop(error)),
      WATCH_MS,
    );
    try {
      await this.remote.connect((env) =>
        runGit(session, { gitDir, args: command, env, input: ids.join('\n'), read: asText }),
      );
    } finally {
      clearInterval(watch);
    }
    await count();
    const objects = [
      'cat-file',
      '--batch-all-objects',
      '--batch-check=%(objectname) %(objectsize)',
    ];
    const lines = (await this.git(objects, asText)).split('\n').map((line) => line.split(' '));
    this.sizes = new Map(lines.map(([id = '', size]) => [id, Number(size)]));
  }

  /**
   * Returns a function that counts the growth of the packs as downloaded bytes, over SSH and HTTP
   * alike.
   */
  private async downloadCounter(): Promise<() => Promise<void>> {
    const folder = join(this.gitDir, 'objects/pack');
    const sizeOf = (name: string) =>
      stat(join(folder, name)).then(
        ({ size }) => size,
        () => 0,
      );
    const measure = async () =>
      (await Promise.all((await readdir(folder)).map(sizeOf))).reduce((sum, size) => sum + size, 0);
    let [counted, grewAt] = [await measure(), Date.now()];
    return async () => {
      const grown = (await measure()) - counted;
      if (grown > 0) [counted, grewAt] = [counted + grown, Date.now()];
      this.session.countBytes(Math.max(0, grown));
      if (Date.now() - grewAt > STALL_MS) this.rethrowAsSourceFailure(new GitFailed('timed out'));
    };
  }

  /** With an empty format, `cat-file` writes each file between two line ends. */
  private async unpack(ids: string[], stdout: Readable): Promise<void> {
    let [next, length] = [0, 0];
    let parts: Buffer[] = [];
    for await (const part of stdout as AsyncIterable<Buffer>) {
      parts.push(part);
      length += part.length;
      for (let id = ids[next]; id !== undefined; id = ids[++next]) {
        const end = (this.sizes.get(id) ?? 0) + 2;
        if (length < end) break;
        const bytes = Buffer.concat(parts);
        await this.session.scratch.put(id, bytes.subarray(1, end - 1));
        this.unpacked.add(id);
        [parts, length] = [[bytes.subarray(end)], length - end];
      }
    }
  }

  private git<Output>(args: string[], read: (stdout: Readable) => Promise<Output>, ids?: string[]) {
    const call = { gitDir: this.gitDir, args, read, input: ids?.join('\n') };
    return runGit(this.session, call).catch((error: unknown) => this.rethrowAsSourceFailure(error));
  }

  private rethrowAsSourceFailure(error: unknown): never {
    throw error instanceof GitFailed ? fetchFailure(this.session, error) : error;
  }
}
