/** SSH is a way to reach a git source, but it has fields of its own. */
export type Access = 'git' | 'ssh' | 'website' | 's3';

const SHARED = ['include', 'exclude'] as const;

export const FIELDS = {
  git: {
    place: ['branch', 'folder'],
    credentials: ['token', 'username'],
    more: ['baseUrl', ...SHARED],
  },
  ssh: {
    place: ['branch', 'folder'],
    credentials: ['sshKey'],
    more: ['hostKey', 'baseUrl', ...SHARED],
  },
  website: { place: [], credentials: ['headers', 'token', 'username'], more: SHARED },
  s3: {
    place: ['endpoint', 'region'],
    credentials: ['accessKeyId', 'secretAccessKey', 'sessionToken'],
    more: ['baseUrl', ...SHARED],
  },
} as const;

export type FieldName = (typeof FIELDS)[Access][keyof (typeof FIELDS)[Access]][number];
export type Values = Partial<
  Record<FieldName | 'url' | 'scope' | 'acl' | 'labels' | 'schedule', string>
>;

/** Written one to a line. */
export const LISTS: string[] = ['include', 'exclude', 'headers'];

const GIT_URL =
  /^git\+|\.git\/?$|\/_git\/|\/-\/tree\/|^https?:\/\/([^/]*@|www\.)?(github\.com|gitlab\.com|codeberg\.org|bitbucket\.org)\/[^/]+\/[^/]/i;

/** `kind` decides where an http URL could be either. */
export function accessOf(url: string, kind?: string): Access {
  if (/^s3:/i.test(url)) return 's3';
  if (/^(git\+)?ssh:|^[\w.-]+@[\w.-]+:/i.test(url)) return 'ssh';
  return (kind ? kind === 'git' : GIT_URL.test(url)) ? 'git' : 'website';
}

export function itemsIn(text = '', separator: RegExp = /\n/): string[] {
  return text
    .split(separator)
    .map((item) => item.trim())
    .filter(Boolean);
}

/** The named fields that are filled in, as the API takes them. */
export function filled(values: Values, names: readonly FieldName[]) {
  const given = names.filter((name) => values[name]?.trim());
  return Object.fromEntries(
    given.map((name) => [name, LISTS.includes(name) ? itemsIn(values[name]) : values[name]]),
  );
}

export function labelsIn(text?: string): Record<string, string> {
  return Object.fromEntries(
    itemsIn(text).map((line) => {
      const [name = '', ...value] = line.split('=');
      return [name.trim(), value.join('=').trim()];
    }),
  );
}
