import { setImmediate } from 'node:timers/promises';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { parse as parseToml } from 'smol-toml';
import { type CollectionTag, parseDocument, type ScalarTag, visit } from 'yaml';
import type { Repository } from '../file-tree.js';
import { CONFIGURATION_KIBIBYTES } from '../limits.js';
import { UnreadableConfiguration } from './settings.js';

/** MkDocs' `!ENV [NAME, default]`. No variable is set here, so the default holds. */
const ENVIRONMENT: (ScalarTag | CollectionTag)[] = [
  { tag: '!ENV', resolve: () => null },
  {
    tag: '!ENV',
    collection: 'seq',
    resolve: ({ items }) => (items.length > 1 ? items.at(-1) : null),
  },
];

/**
 * Reads a configuration file leniently, so that a stray byte in a comment does not cost a site its
 * links.
 */
export async function readText(repository: Repository, path: string): Promise<string | undefined> {
  const bytes = await repository.readConfiguration(path);
  if (bytes && bytes.length > CONFIGURATION_KIBIBYTES * 1024) {
    throw new UnreadableConfiguration(
      `needs ${repository.nameOf(path)} to be at most ${CONFIGURATION_KIBIBYTES} KiB`,
    );
  }
  // Yield to the event loop, since a tree in memory never does and many files may be parsed in a
  // row.
  if (bytes) await setImmediate();
  const text = bytes && new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8').decode(bytes);
  return text?.replace(/^\ufeff+/, '').replace(/\r\n?/g, '\n');
}

/** YAML, TOML or JSON, by the file's extension. Undefined if there is no such file. */
export async function readData(repository: Repository, path: string): Promise<unknown> {
  const text = await readText(repository, path);
  if (text === undefined) return undefined;
  try {
    return path.endsWith('.toml') ? parseToml(text) : parseYaml(text);
  } catch {
    const format = path.slice(path.lastIndexOf('.') + 1).replace('yml', 'yaml');
    throw new UnreadableConfiguration(
      `needs ${repository.nameOf(path)} to be valid ${format.toUpperCase()}`,
    );
  }
}

function parseYaml(text: string): unknown {
  const options = { customTags: ENVIRONMENT, merge: true, uniqueKeys: false };
  const document = parseDocument(text, options);
  const [error] = document.errors;
  if (error) throw error;
  visit(document, {
    // What `!!python/name:…` names is kept as text, to be recognised.
    Scalar(_key, node) {
      if (node.tag?.includes(':python/name:')) node.value = node.tag;
    },
  });
  const value: unknown = document.toJS();
  // This throws on a circular alias, on which a later walk would never end.
  JSON.stringify(value);
  return value;
}
