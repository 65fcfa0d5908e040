import { formatOf, needsOptIn } from '../../modules/parsing/formats.js';
import type { Schema } from '../client/index.js';

/**
 * Returns a test for files that need `--new-formats`. A spreadsheet that earlier ingests skipped
 * may hold what nobody meant to publish, so such a format is held back until this folder has
 * published a file of it.
 */
export function awaitsOptIn(
  { documents, folders }: Schema<'CorpusManifest'>,
  folderNames: string[],
): (documentId: string) => boolean {
  const own = folders.filter(({ name }) => folderNames.includes(name));
  const agreed = new Set(own.flatMap(({ documentIds }) => documentIds.map((id) => formatOf(id))));
  return (id) => documents.length > 0 && needsOptIn(id) && !agreed.has(formatOf(id));
}
