import { validateHeaderName, validateHeaderValue } from 'node:http';
import { unescape } from 'node:querystring';
import type {
  SourceCredentials,
  SourceDefinition,
  SourceKind,
  SourceOptions,
} from './connector.js';
import { isGitUrl, locateRepository } from './git/git-url.js';

/** A source's definition is invalid. The message says what to change, and repeats no credential. */
export class InvalidSource extends Error {}

type Nullable<Fields> = { [Name in keyof Fields]?: Fields[Name] | null };

export interface SourceRequest {
  url: string;
  kind?: SourceKind | null;
  options?: Nullable<SourceOptions> | null;
  credentials?: Nullable<SourceCredentials> | null;
}

type Field = keyof SourceOptions | keyof SourceCredentials;

const FIELDS: Record<'git' | 'ssh' | 'website' | 's3', { name: string; takes: Field[] }> = {
  git: {
    name: 'A git remote over HTTPS',
    takes: ['baseUrl', 'branch', 'folder', 'username', 'token'],
  },
  ssh: {
    name: 'A git remote over SSH',
    takes: ['baseUrl', 'branch', 'folder', 'hostKey', 'sshKey'],
  },
  website: { name: 'A website', takes: ['username', 'token', 'headers'] },
  s3: {
    name: 'A bucket',
    takes: ['baseUrl', 'endpoint', 'region', 'accessKeyId', 'secretAccessKey', 'sessionToken'],
  },
};

const ONE_LINE = /^[\x20-\x7e]{1,8192}$/;

/** Headers that the crawler sets itself, which a source may not override. */
const RESERVED_HEADER =
  /^(host|connection|upgrade|expect|te|range|accept-encoding|transfer-encoding|(content|if|proxy)-.*)$/i;

const RULES: Record<Field, [test: (value: string) => boolean, rule: string]> = {
  include: [isGlob, 'must hold patterns such as *.md'],
  exclude: [isGlob, 'must hold patterns such as drafts/'],
  baseUrl: [isPlainHttpUrl, 'must be an http or https URL with no password or fragment'],
  branch: [
    (name) => name.length <= 255 && !/^[-+/.]|[\s\p{Cc}~^:?*[\\]|\.\.|@\{|\/\/|[/.]$/u.test(name),
    'must be the name of a branch or a tag',
  ],
  folder: [
    (path) => path.length <= 1024 && !/[\p{Cc}\\]|(^|\/)\.{0,2}(\/|$)/u.test(path),
    'must be a path inside the repository, such as docs',
  ],
  hostKey: [
    (key) => /^(ssh|ecdsa)-[\w-]+ [\w+/]{20,4096}={0,2}$/.test(key),
    'must be a public key such as "ssh-ed25519 AAAA…"',
  ],
  endpoint: [
    (url) => isPlainHttpUrl(url) && !url.includes('?'),
    'must look like https://host:port',
  ],
  region: [(name) => /^[a-z\d][a-z\d-]{0,62}$/i.test(name), 'must be a name such as eu-west-1'],
  username: [(name) => /^[^:\p{Cc}]{1,256}$/u.test(name), 'must be one line with no colon'],
  token: [(token) => /^\P{Cc}{1,8192}$/u.test(token), 'must be one line'],
  sshKey: [
    (key) => key.length <= 16_384 && /^-----BEGIN [A-Z ]*PRIVATE KEY-----\r?\n/.test(key),
    'must be a private key, which starts with "-----BEGIN"',
  ],
  headers: [isHeader, 'must hold lines such as "Authorization: Bearer …" or "Cookie: …"'],
  accessKeyId: [(key) => ONE_LINE.test(key), 'must be one line'],
  secretAccessKey: [(key) => ONE_LINE.test(key), 'must be one line'],
  sessionToken: [(token) => ONE_LINE.test(token), 'must be one line'],
};

const MAX_URL_LENGTH = 2048;
const MAX_LIST_LENGTH = 100;

/**
 * Picks the kind, moves a password in the URL to the credentials, and validates every field. It
 * uses no network, and is idempotent.
 */
export function defineSource(request: SourceRequest): SourceDefinition {
  const options = withoutEmptyFields<SourceOptions>(request.options);
  const credentials = withoutEmptyFields<SourceCredentials>(request.credentials);
  const rawUrl = request.url.trim();
  const url = parseUrl(rawUrl);
  const namesGit = isGitUrl(url) || /^git\+/i.test(rawUrl) || 'branch' in options;
  const guess = url.protocol === 's3:' ? 's3' : namesGit || 'folder' in options ? 'git' : 'website';
  const kind = request.kind ?? guess;
  const schemes = { git: ['https:', 'http:', 'ssh:'], website: ['https:', 'http:'], s3: ['s3:'] };
  if (!schemes[kind].includes(url.protocol)) throw unknownUrl();

  if (url.protocol !== 'ssh:') Object.assign(credentials, takeUserInfo(url), { ...credentials });
  else if (url.password) throw new InvalidSource('SSH takes a deploy key, and no password.');
  url.hash = '';
  const source: SourceDefinition = { kind, url: url.href, options, credentials };
  if (kind === 'git') {
    const { remote, ...place } = locateRepository(url);
    source.url = remote;
    source.options = { ...withoutEmptyFields<SourceOptions>(place), ...options };
    const folder = source.options.folder?.normalize().replace(/^\.?\/|^\.$|\/+$/g, '');
    source.options = withoutEmptyFields<SourceOptions>({ ...source.options, folder });
  }
  if (kind === 's3') source.url = bucketUrl(rawUrl);
  checkFields(source, FIELDS[url.protocol === 'ssh:' ? 'ssh' : kind]);
  if (url.protocol === 'ssh:' && !credentials.sshKey) {
    throw new InvalidSource('A git remote over SSH needs a deploy key, as sshKey.');
  }
  if (!credentials.accessKeyId !== !credentials.secretAccessKey) {
    throw new InvalidSource('Give both accessKeyId and secretAccessKey, or neither.');
  }
  return source;
}

function parseUrl(rawUrl: string): URL {
  // In `user@host:path`, the path is below the user's home, which an ssh:// URL writes as `/~/`.
  const text = rawUrl
    .replace(/^git\+(?=(https?|ssh):)/i, '')
    .replace(/^([\w.-]+@[\w.-]+):(\/?)/, (_all, host: string, root: string) =>
      root ? `ssh://${host}/` : `ssh://${host}/~/`,
    );
  if (text.length > MAX_URL_LENGTH || /\p{Cc}/u.test(text) || !URL.canParse(text)) {
    throw unknownUrl();
  }
  const url = new URL(text);
  // A name that starts with a dash would be an option to ssh.
  const isName = /^(\w[\w.-]*|\[[\da-f:.]+\])$/i.test(url.hostname);
  const isUser = url.protocol !== 'ssh:' || /^(\w[\w.-]*)?$/.test(url.username);
  // Over SSH the path is decoded, and becomes an argument of git.
  const isPath = url.protocol !== 'ssh:' || !/\p{Cc}/u.test(unescape(url.pathname));
  if (!isName || !isUser || !isPath) throw unknownUrl();
  return url;
}

function unknownUrl(): InvalidSource {
  return new InvalidSource(
    'A source is a website (https://…), a git remote (https://….git or git@host:path) or a bucket (s3://bucket/prefix).',
  );
}

/** A user with no password is a token, as in `https://TOKEN@github.com/…`. */
function takeUserInfo(url: URL): SourceCredentials {
  const [username = '', token = ''] = [url.username, url.password].map((part) => unescape(part));
  url.username = url.password = '';
  return withoutEmptyFields<SourceCredentials>(token ? { username, token } : { token: username });
}

/** Normalises an S3 URL. As in the AWS command line, the prefix is literal and has no escapes. */
function bucketUrl(rawUrl: string): string {
  const [, bucket, prefix = ''] = /^s3:\/\/([a-z\d][\w.-]{1,254})(?:\/(.*))?$/i.exec(rawUrl) ?? [];
  if (!bucket) throw new InvalidSource('A bucket is written s3://bucket/prefix.');
  return `s3://${bucket}/${prefix.replace(/([^/])$/, '$1/')}`;
}

function checkFields(source: SourceDefinition, { name, takes }: (typeof FIELDS)['git']): void {
  const fields = Object.entries({ ...source.options, ...source.credentials });
  for (const [field, value] of fields as [Field, string | string[]][]) {
    if (!['include', 'exclude', ...takes].includes(field)) {
      throw new InvalidSource(`${name} takes no ${field}.`);
    }
    const [test, rule] = RULES[field];
    const values = [value].flat();
    if (values.length > MAX_LIST_LENGTH) {
      throw new InvalidSource(`${field} may have at most ${MAX_LIST_LENGTH} items.`);
    }
    if (!values.every(test)) throw new InvalidSource(`${field} ${rule}.`);
  }
}

/** Drops fields that are null or empty, and trims the space around pasted text. */
function withoutEmptyFields<Fields extends object>(
  fields: Nullable<Fields> | null | undefined,
): Fields {
  const given = Object.entries(fields ?? {}) as [string, string | string[] | null | undefined][];
  const trimmed = given.map(([name, value]) => [
    name,
    typeof value === 'string' ? value.trim() : value,
  ]);
  return Object.fromEntries(trimmed.filter(([, value]) => value?.length)) as Fields;
}

function isGlob(glob: string): boolean {
  return glob.length <= 500 && !/^\.?\/?$|^!/.test(glob);
}

function isPlainHttpUrl(url: string): boolean {
  const isPlain = /^https?:\/\/[^\s#@/\p{Cc}]+(\/[^\s#\p{Cc}]*)?$/iu.test(url);
  return isPlain && url.length <= MAX_URL_LENGTH && URL.canParse(url);
}

function isHeader(line: string): boolean {
  const [, name = '', value = ''] = /^([^:]+):\s*(.+)$/.exec(line) ?? [];
  try {
    validateHeaderName(name);
    validateHeaderValue(name, value);
    return line.length <= 8192 && !RESERVED_HEADER.test(name);
  } catch {
    return false;
  }
}
