import type { StoredDocument } from '../../../corpus/index.js';
import type { Stamp } from './index-layout.js';
import { type DocumentEntries, wordEntriesOf } from './word-entries.js';

export default function analyseAll(documents: [StoredDocument, Stamp][]): DocumentEntries[] {
  return documents.map(([document, stamp]) => wordEntriesOf(document, stamp));
}
