import { posix } from 'node:path';

/**
 * Where a document is on the user's own site. `{path}` stands for its id and `{stem}` for the id
 * without its extension. With neither, the id goes after the base.
 */
export function pageUrl(baseUrl: string, documentId: string): string {
  const path = documentId.split('/').map(encodeURIComponent).join('/');
  const stem = path.slice(0, path.length - posix.extname(path).length);
  const template = /\{(path|stem)\}/.test(baseUrl)
    ? baseUrl
    : baseUrl.replace(/\/*(?=\?|$)/, '/{path}');
  return template.replaceAll('{path}', path).replaceAll('{stem}', stem);
}
