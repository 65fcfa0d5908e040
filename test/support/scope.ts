import { randomUUID } from 'node:crypto';
import { accepted, type Api } from './api.js';

/** One scope as one principal sees it. A test that makes its own shares nothing with the others. */
export class Scope {
  readonly path: string;

  constructor(
    readonly api: Api,
    readonly name = `scope-${randomUUID().slice(0, 8)}`,
  ) {
    this.path = `/v1/corpora/${name}`;
  }

  as(api: Api): Scope {
    return new Scope(api, this.name);
  }

  pathOf(documentId: string): string {
    return `${this.path}/documents/${encodeURIComponent(documentId)}`;
  }

  put(id: string, content: string | Uint8Array, query: { acl?: string; publish?: boolean } = {}) {
    return this.api.putDocument(id, content, { scope: this.name, ...query });
  }

  async erase(documentId: string) {
    return accepted(await this.api.post(`${this.pathOf(documentId)}/erasure`));
  }

  /** The items of `documents`, `versions` or `erasures`. */
  async list(what: string, query = {}) {
    return accepted(await this.api.get(`${this.path}/${what}`, { query })).items;
  }

  async documentIds(): Promise<string[]> {
    return (await this.list('documents')).map(({ documentId }) => documentId);
  }

  ask(question: string, options = {}) {
    return this.api.ask(question, { scope: this.name, ...options });
  }

  async answer(question: string, options = {}): Promise<string | null> {
    return (await this.ask(question, options)).report.answer;
  }

  async search(query: string, options = {}) {
    const request = { query, corpusScope: [this.name], ...options };
    return accepted(await this.api.post('/v1/search', request));
  }
}
