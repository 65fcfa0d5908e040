import { setTimeout as sleep } from 'node:timers/promises';
import { spaceOf } from '../../dist/src/modules/retrieval/index.js';
import { readinessOf } from '../../test/support/built-in-models.js';
import { accepted, type Deployment } from '../../test/support/index.js';
import type { OpenSearch } from '../../test/support/opensearch.js';
import { Scope } from '../../test/support/scope.js';
import { CHUNKS_PER_PAGE, pageOf } from './made-up-pages.js';

/** As many as an MD5 hash has bytes, which is how Postgres makes them up. */
export const DIMENSIONS = 16;

const PAGES_PER_UPLOAD = 200;
const PAGES_PER_VERSION = 1000;

/** One scope that grows through the API. Only its vectors go round that, straight into Postgres. */
export class GrowingCorpus {
  readonly scope: Scope;
  private pages = 0;

  constructor(
    private readonly site: Deployment,
    private readonly cluster: OpenSearch,
  ) {
    this.scope = new Scope(site.api, 'scale');
  }

  /** Resolves once the cluster holds it all, and has finished merging. */
  async growTo(chunks: number): Promise<void> {
    const wanted = Math.ceil(chunks / CHUNKS_PER_PAGE);
    while (this.pages < wanted) {
      const end = Math.min(wanted, this.pages + PAGES_PER_VERSION);
      const put = [];
      while (this.pages < end)
        put.push(...(await this.upload(Math.min(PAGES_PER_UPLOAD, end - this.pages))));
      accepted(await this.site.api.post(`${this.scope.path}/versions`, { put }));
      console.error(`Published ${this.pages * CHUNKS_PER_PAGE} chunks.`);
    }
    for (;;) {
      const { status, summary } = await readinessOf(this.site.api, this.scope.name);
      const { merges } = await this.clusterTotals();
      if (status === 'ready' && merges.current === 0) return;
      console.error(status === 'ready' ? 'The cluster is merging.' : summary);
      await sleep(10_000);
    }
  }

  async clusterTotals() {
    return (await this.cluster.request('GET', '/_stats/merge,indexing,store'))._all.primaries;
  }

  private async upload(count: number) {
    const pages = Array.from({ length: count }, () => pageOf(this.pages++));
    const documents = pages.map(({ documentId, text }) => ({ documentId, content: btoa(text) }));
    const stored = accepted(await this.site.api.post(`${this.scope.path}/uploads`, { documents }));
    await this.site.sql(
      `INSERT INTO chunk_vectors
         (project_id, scope, document_id, document_version, space, position, content_sha256, vector)
       SELECT project_id, scope, document_id, document_version, $1, place, hash, decode(hash, 'hex')
       FROM document_versions, generate_series(0, chunks - 1) place, md5(document_id || '#' || place) hash
       WHERE project_id = 'default' AND scope = $2 AND document_id = ANY($3)`,
      [
        spaceOf({ url: '', model: 'test-embedding' }),
        this.scope.name,
        pages.map((it) => it.documentId),
      ],
    );
    return (stored.documents as { documentId: string; documentVersion: string }[]).map(
      ({ documentId, documentVersion }) => ({ documentId, documentVersion }),
    );
  }
}
