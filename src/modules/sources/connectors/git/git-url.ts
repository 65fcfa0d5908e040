import { unescape } from 'node:querystring';

/** Hosts on which a path of two parts or more is a repository, with or without `.git`. */
const FORGES = /^(www\.)?(github\.com|gitlab\.com|codeberg\.org|bitbucket\.org)$/;

/** The URL paths of a folder's web page: GitLab's form, then that of the other forges. */
const FOLDER_PAGES = [
  /^(\/.+?)\/-\/tree\/([^/]+)(?:\/(.*))?$/,
  /^(\/[^/]+\/[^/]+)\/(?:tree|src\/branch|src)\/([^/]+)(?:\/(.*))?$/,
];

export function isGitUrl({ protocol, hostname, pathname }: URL): boolean {
  if (protocol === 'ssh:' || /\.git\/?$|\/_git\/[^/]+\/?$|\/-\/tree\//.test(pathname)) return true;
  return FORGES.test(hostname) && /^\/[^/]+\/[^/]+/.test(pathname);
}

/** The remote, and the branch and folder too if `url` is that of a folder in the browser. */
export function locateRepository(url: URL): { remote: string; branch?: string; folder?: string } {
  const remote = new URL(url);
  remote.search = '';
  // A forge has no home folders, so `git@host:path` there is a path from the root.
  if (FORGES.test(url.hostname)) remote.pathname = url.pathname.replace(/^\/~\//, '/');
  const pages = FORGES.test(url.hostname) ? FOLDER_PAGES : FOLDER_PAGES.slice(0, 1);
  const page = pages.map((pattern) => pattern.exec(url.pathname)).find(Boolean);
  if (!page || url.protocol === 'ssh:') return { remote: remote.href.replace(/\/+$/, '') };
  const [, repository = '', branch = '', folder = ''] = page;
  remote.pathname = `${repository}.git`;
  return { remote: remote.href, branch: unescape(branch), folder: unescape(folder) };
}

/**
 * The page of a file at a commit. `forLines` asks for the view of its source, to which a citation
 * adds its lines. A host whose name does not say what it runs is given GitHub's form.
 */
export function fileUrl(remote: string, commit: string, path: string, forLines: boolean): string {
  const { protocol, host, hostname, pathname } = new URL(remote);
  const origin = protocol === 'ssh:' ? `https://${hostname}` : `${protocol}//${host}`;
  const repository = origin + pathname.replace(/^\/~\//, '/').replace(/\.git$/, '');
  const file = `${commit}/${path.split('/').map(encodeURIComponent).join('/')}`;
  if (pathname.includes('/_git/')) {
    return `${repository}?version=GC${commit}&path=${encodeURIComponent(`/${path}`)}`;
  }
  if (hostname === 'bitbucket.org') return `${repository}/src/${file}`;
  if (/codeberg|gitea|forgejo/.test(hostname)) {
    return `${repository}/src/commit/${file}${forLines ? '?display=source' : ''}`;
  }
  const view = hostname.includes('gitlab') ? '-/blob' : 'blob';
  return `${repository}/${view}/${file}${forLines ? '?plain=1' : ''}`;
}
