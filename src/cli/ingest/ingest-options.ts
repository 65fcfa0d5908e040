import { normalizeEncoding } from '@exodus/bytes/encoding.js';
import { InvalidArgumentError } from 'commander';
import { SCOPE_NAME, SCOPE_RULE, isPageUrl } from '../../modules/corpus/names.js';
import { pageUrl } from '../../modules/parsing/sites/page-url.js';

export function scopeName(value: string): string {
  if (!SCOPE_NAME.test(value)) throw new InvalidArgumentError(`It ${SCOPE_RULE}.`);
  return value;
}

/** Repeatable, and not split at commas, which `{a,b}` needs. */
export function glob(value: string, earlier: string[] = []): string[] {
  if (/^\.?\/?$|^!/.test(value)) {
    throw new InvalidArgumentError('Give a pattern such as "*.md". To leave out, use --exclude.');
  }
  return [...earlier, value];
}

/** An unset shell variable must not open a scope, so an empty value is refused. */
export function groups(value: string, earlier: string[] = []): string[] {
  const names = value.split(',').map((name) => name.trim());
  if (names.includes('')) {
    throw new InvalidArgumentError('Name one or more groups. To clear the lists, use --no-acl.');
  }
  return [...earlier, ...names];
}

export function encodingName(value: string): string {
  const name = normalizeEncoding(value);
  if (name) return name;
  throw new InvalidArgumentError('Give an encoding such as gbk, big5, shift_jis or windows-1252.');
}

export function baseUrl(value: string): string {
  if (isPageUrl(pageUrl(value, 'index.md', { site: '', route: '' }))) return value;
  throw new InvalidArgumentError('Give an http or https URL with no password or fragment.');
}

export function folderName(value: string): string {
  if (value.trim() && value.length <= 500) return value;
  throw new InvalidArgumentError('Give a name of 1 to 500 characters.');
}

/** Parses a repeatable `--renamed OLD=NEW` into a map from new id to old id. */
export function rename(value: string, earlier = new Map<string, string>()): Map<string, string> {
  // An id may hold "=" too, but the first one ends in an extension.
  const [, from, to] = /^(.+?\.\w+)=(.+)$/.exec(value.normalize()) ?? [];
  if (!from || !to) throw new InvalidArgumentError('Give two paths, as in old.md=new.md.');
  return new Map([...earlier, [to, from]]);
}

/** Converts that map of renames to the form that the API takes. */
export function renamesOf(earlierIds = new Map<string, string>()) {
  return [...earlierIds].map(([laterId, earlierId]) => ({ earlierId, laterId }));
}
