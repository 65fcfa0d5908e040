import { withoutExtension } from './file-tree.js';
import type { PageAddress } from './site.js';

const PLACEHOLDER = /\{(path|stem|route)\}/;
/** Where GitHub, GitLab, Gitea and Bitbucket show a repository's files. */
const REPOSITORY_VIEW =
  /^https?:\/\/(?:raw\.|[^/]+\/[^/]+\/.+\/(?:blob|tree|raw|src|browse)(?:[/?]|$))/;

/**
 * Where a document is on the user's own site, or empty if that is not known. In `baseUrl`, `{path}`
 * stands for its id, `{stem}` for that without its extension, and `{route}` for its generator's path.
 */
export function pageUrl(baseUrl: string, documentId: string, address?: PageAddress): string {
  if (address && (!baseUrl || isHomeOf(address, baseUrl))) return siteUrl(address, baseUrl);
  if (!baseUrl) return '';
  const path = encoded(documentId);
  const template = PLACEHOLDER.test(baseUrl) ? baseUrl : baseUrl.replace(/\/*(?=\?|$)/, '/{path}');
  if (!address && template.includes('{route}')) return '';
  return template
    .replaceAll('{path}', path)
    .replaceAll('{stem}', withoutExtension(path))
    .replaceAll('{route}', encoded(address?.route ?? ''));
}

/** Whether a base URL is that of the built site, and not of a copy of its source files. */
function isHomeOf({ site }: PageAddress, baseUrl: string): boolean {
  if (PLACEHOLDER.test(baseUrl) || baseUrl.includes('?') || !URL.canParse(baseUrl)) return false;
  const stated = webUrl(site);
  return stated ? stated.origin === new URL(baseUrl).origin : !REPOSITORY_VIEW.test(baseUrl);
}

function siteUrl({ site, route }: PageAddress, baseUrl: string): string {
  const given = webUrl(baseUrl);
  const isOnlyHost = given?.pathname === '/' && /^\/(?![/\\])/.test(site);
  const home = webUrl(site) ?? (isOnlyHost ? new URL(site, given) : given);
  return home ? `${home.origin}${home.pathname.replace(/\/?$/, '/')}${encoded(route)}` : '';
}

function webUrl(text: string): URL | undefined {
  return /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
}

function encoded(path: string): string {
  return path.toWellFormed().split('/').map(encodeURIComponent).join('/');
}
