import { Injectable } from '@nestjs/common';
import { type DocumentRef, type StoredDocument, StoredDocuments } from '../../corpus/index.js';
import type { SearchIndex } from '../search-index.js';
import { languagesOf } from './languages.js';

const PARAGRAPHS_SAMPLED = 30;

/** Tells the languages of what a caller may read, from an even sample of it. */
@Injectable()
export class DocumentLanguages {
  private readonly known = new WeakMap<DocumentRef[], string[]>();

  constructor(private readonly documents: StoredDocuments) {}

  async of(projectId: string, index: SearchIndex): Promise<string[]> {
    const sample = index.sample();
    const known = this.known.get(sample);
    if (known) return known;
    const documents = await this.documents.getMany(projectId, sample);
    const languages = languagesOf(documents.filter((one) => one !== null).map(proseOf));
    this.known.set(sample, languages);
    return languages;
  }
}

function proseOf({ text, blocks }: StoredDocument): string {
  return blocks
    .filter(({ kind }) => kind === 'paragraph' || kind === 'list-item')
    .slice(0, PARAGRAPHS_SAMPLED)
    .map(({ start, end }) => text.slice(start, end))
    .join('\n');
}
