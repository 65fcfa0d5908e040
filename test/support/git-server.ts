import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { devNull, tmpdir, userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { freePort } from '../../src/cli/local-servers/index.js';
import { program } from './programs.js';

const GIT_ENVIRONMENT = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: '1',
};

/** One repository, served on loopback by git's own `http-backend` and, on request, by sshd. */
export class GitServer {
  readonly folder = mkdtempSync(join(tmpdir(), 'footnote-git-'));
  readonly repository = join(this.folder, 'manual.git');
  url = '';
  /** While it is set, a request needs it as its password. */
  token?: string;
  /** The bytes of all replies over HTTP. */
  bytesSent = 0;
  private readonly server = createServer((request, response) => void this.serve(request, response));
  private secureServer?: ReturnType<typeof createSecureServer>;
  private sshd?: ChildProcess;
  private sshPort?: number;

  static async start(files: Record<string, string | Buffer>): Promise<GitServer> {
    const server = new GitServer();
    mkdirSync(server.repository);
    server.git('init', '--quiet', '--initial-branch=main');
    server.git('config', 'uploadpack.allowFilter', 'true');
    server.commit(files);
    await once(server.server.listen(0, '127.0.0.1'), 'listening');
    server.url = `http://127.0.0.1:${(server.server.address() as AddressInfo).port}/manual.git`;
    return server;
  }

  git(...args: string[]): string {
    const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
    const options = { cwd: this.repository, env: GIT_ENVIRONMENT, encoding: 'utf8' } as const;
    return execFileSync('git', [...author, ...args], options).trim();
  }

  /** Null removes a file. Returns the commit. */
  commit(files: Record<string, string | Buffer | null>): string {
    for (const [name, content] of Object.entries(files)) {
      const path = join(this.repository, name);
      mkdirSync(dirname(path), { recursive: true });
      if (content === null) rmSync(path);
      else writeFileSync(path, content);
    }
    this.git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '--message=Change');
    return this.git('rev-parse', 'HEAD');
  }

  /** Makes a key pair, and returns its private and its public half. */
  newKey(name: string, passphrase = ''): { secret: string; public: string } {
    const path = join(this.folder, name);
    for (const old of [path, `${path}.pub`]) rmSync(old, { force: true });
    execFileSync(program('ssh-keygen'), [
      '-q',
      '-t',
      'ed25519',
      '-C',
      '',
      '-N',
      passphrase,
      '-f',
      path,
    ]);
    return {
      secret: readFileSync(path, 'utf8'),
      public: readFileSync(`${path}.pub`, 'utf8').trim(),
    };
  }

  /** Serves it over HTTPS too. A client has to trust the file `certificate`. */
  async startHttps(): Promise<{ url: string; certificate: string }> {
    const [key, certificate] = [join(this.folder, 'tls.key'), join(this.folder, 'tls.crt')];
    const request =
      'req -x509 -nodes -newkey rsa:2048 -subj /CN=git -addext subjectAltName=DNS:localhost';
    execFileSync(program('openssl'), [...request.split(' '), '-keyout', key, '-out', certificate], {
      stdio: 'ignore',
    });
    const server = createSecureServer({ key: readFileSync(key), cert: readFileSync(certificate) });
    this.secureServer = server.on('request', (...exchange) => void this.serve(...exchange));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return {
      url: `https://localhost:${(server.address() as AddressInfo).port}/manual.git`,
      certificate,
    };
  }

  /** Each start has a new host key, on the same port. */
  async startSsh(deployKey: string): Promise<{ url: string; hostKey: string }> {
    await this.stopSsh();
    this.sshPort ??= await freePort();
    const hostKey = this.newKey('host').public;
    writeFileSync(join(this.folder, 'authorized'), `restrict ${deployKey}\n`);
    const settings = [
      `ListenAddress=127.0.0.1:${this.sshPort}`,
      `HostKey=${join(this.folder, 'host')}`,
      `AuthorizedKeysFile=${join(this.folder, 'authorized')}`,
      ...['PidFile=none', 'StrictModes=no', 'AuthenticationMethods=publickey'],
    ].flatMap((setting) => ['-o', setting]);
    const { uid, username } = userInfo();
    // Started by root, sshd needs this empty folder, which a machine that runs no sshd lacks.
    if (uid === 0) mkdirSync('/run/sshd', { recursive: true, mode: 0o755 });
    const sshd = spawn(program('sshd'), ['-D', '-e', '-f', devNull, ...settings]);
    this.sshd = sshd;
    const [firstOutput] = (await once(sshd.stderr, 'data')) as [Buffer];
    if (!firstOutput.includes('listening'))
      throw new Error(`sshd did not start: ${firstOutput.toString()}`);
    return { url: `ssh://${username}@127.0.0.1:${this.sshPort}${this.repository}`, hostKey };
  }

  async stop(): Promise<void> {
    this.server.close().closeAllConnections();
    this.secureServer?.close().closeAllConnections();
    await this.stopSsh();
    rmSync(this.folder, { recursive: true, force: true });
  }

  private async stopSsh(): Promise<void> {
    if (this.sshd?.kill()) await once(this.sshd, 'exit');
    this.sshd = undefined;
  }

  /** As a web server runs a CGI program. */
  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { headers, method, url = '' } = request;
    const login = Buffer.from(headers.authorization?.slice('Basic '.length) ?? '', 'base64');
    if (this.token && !login.toString().endsWith(`:${this.token}`)) {
      response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
      return;
    }
    const [path, query = ''] = url.split('?');
    const env = {
      ...GIT_ENVIRONMENT,
      GIT_PROJECT_ROOT: this.folder,
      GIT_HTTP_EXPORT_ALL: '1',
      REQUEST_METHOD: method,
      PATH_INFO: path,
      QUERY_STRING: query,
      CONTENT_TYPE: headers['content-type'],
      HTTP_CONTENT_ENCODING: headers['content-encoding'],
      HTTP_GIT_PROTOCOL: headers['git-protocol']?.toString(),
    };
    const backend = spawn('git', ['http-backend'], { env, stdio: ['pipe', 'pipe', 'ignore'] });
    request.pipe(backend.stdin.on('error', () => undefined));
    const output = await buffer(backend.stdout);
    const split = output.indexOf('\r\n\r\n');
    const fields = output.toString('latin1', 0, split).split('\r\n');
    const { Status = '200', ...rest } = Object.fromEntries(
      fields.map((field) => field.split(': ') as [string, string]),
    );
    this.bytesSent += output.length;
    response.writeHead(parseInt(Status), rest).end(output.subarray(split + 4));
  }
}
