// What the search port promises, for the index in memory and for OpenSearch alike.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { waitForReadiness, WITH_SMALLEST_MODEL } from '../support/built-in-models.js';
import { accepted, type Api, Deployment, ROOT } from '../support/index.js';
import { ManualReader } from '../support/manual-reader.js';
import { bagOfWords, embeddings, ModelServer } from '../support/model-server.js';
import { OpenSearch } from '../support/opensearch.js';
import { Scope } from '../support/scope.js';

const LEASE = 'A worker lease lasts 15 seconds.';
const ARCHIVE = 'Invoices are archived after 90 days.';
const BY_WORDS = 'How long does a worker lease last?';
const BY_MEANING = 'When do old dues vanish?';
const PAGES = {
  'ops/leases.md': `# Leases\n\n${LEASE}\n`,
  'ops/pools.md': '# Pools\n\nA worker takes its connection from the pool.\n',
  'billing/records.md': `# Records\n\n${ARCHIVE}\n`,
};

let cluster: OpenSearch;
let models: ModelServer;
const sites: Record<string, Deployment> = {};

beforeAll(async () => {
  models = await ModelServer.start();
  cluster = await OpenSearch.start();
  // It knows one thing that words do not show: dues are invoices.
  models.embedding.always(({ input }) =>
    embeddings(input.map((text) => bagOfWords(/invoices|dues/i.test(text) ? 'billing' : text))),
  );
  const env = models.settings('embedding');
  [sites.memory, sites.OpenSearch] = await Promise.all([
    Deployment.start({ env }),
    Deployment.start({ env: { ...env, FOOTNOTE_SEARCH_URL: cluster.url } }),
  ]);
}, 300_000);
afterAll(() => Promise.all([...Object.values(sites), cluster, models].map((it) => it?.stop())));

const embedded = ({ api, name }: Scope) => waitForReadiness(api, 'ready', name);

async function scopeWith(api: Api, pages: Record<string, string> = PAGES): Promise<Scope> {
  const scope = new Scope(api);
  for (const [name, text] of Object.entries(pages)) await scope.put(name, text);
  await embedded(scope);
  return scope;
}

async function found(scope: Scope, query: string, options = {}): Promise<string[]> {
  const { passages } = await scope.search(query, { limit: 10, ...options });
  return passages.map(({ documentId }) => documentId).sort();
}

/** Every figure of a search that does not depend on ids. */
async function figuresOf(scope: Scope, query: string) {
  const { passages, corpusVersion, ...rest } = await scope.search(query, { explain: true });
  const figures = passages.map(({ documentId, quote, score, explanation }) => {
    const { factors, ...ranks } = explanation;
    return { documentId, quote, score, ...ranks };
  });
  return { ...rest, passages: figures };
}

describe.each(['memory', 'OpenSearch'])('search in %s', (kind) => {
  const site = () => sites[kind];

  it('finds by words, through a typo, and by meaning', async () => {
    const scope = await scopeWith(site().api);

    expect([await scope.answer(BY_WORDS), await scope.answer(BY_MEANING)]).toEqual([
      LEASE,
      ARCHIVE,
    ]);
    const { terms, mode, degradations } = await scope.search('conection pool', { explain: true });
    expect([mode, degradations]).toEqual(['hybrid', []]);
    expect(terms[0]).toMatchObject({ correctedFrom: 'conection', chunks: 1 });
  });

  it('answers from a version straight after its upload, and from the pinned one after that', async () => {
    const scope = new Scope(site().api);
    const { corpusVersion: version } = await scope.put('leases.md', LEASE);
    expect(await scope.answer(BY_WORDS)).toBe(LEASE);
    await scope.put('leases.md', LEASE.replace('15', '40'));
    await scope.put('records.md', ARCHIVE);
    await embedded(scope);

    const corpora = [{ scope: scope.name, version }];
    expect(await scope.answer(BY_WORDS)).toBe('A worker lease lasts 40 seconds.');
    expect(await scope.answer(BY_WORDS, { corpora })).toBe(LEASE);
    expect(await scope.answer(BY_MEANING, { corpora })).toBeNull();

    accepted(await site().api.post(`${scope.path}/versions/${version}/restoration`));
    expect(await scope.answer(BY_WORDS)).toBe(LEASE);
    expect(await found(scope, BY_MEANING)).not.toContain('records.md');
  });

  it('searches only the scopes that are named', async () => {
    const leases = await scopeWith(site().api, { 'leases.md': LEASE });
    const records = await scopeWith(site().api, { 'records.md': ARCHIVE });
    const corpusScope = [leases.name, records.name];

    expect(await found(leases, 'lease days')).toEqual(['leases.md']);
    expect(await found(leases, 'lease days', { corpusScope })).toContain('records.md');
  });

  it('filters by path, by label, by a version that the question names, and by exclusion', async () => {
    const versioned = (version: string, seconds: string) =>
      `---\nversion: "${version}"\n---\n\n${LEASE.replace('15', seconds)}\n`;
    const scope = await scopeWith(site().api, {
      'v1/leases.md': versioned('1.0', '15'),
      'v2/leases.md': versioned('2.0', '40'),
    });
    const filtered = (filter: object) => found(scope, BY_WORDS, { filter });

    expect(await filtered({ path: 'v1/**' })).toEqual(['v1/leases.md']);
    expect(await filtered({ labels: { version: '2.0' } })).toEqual(['v2/leases.md']);
    expect(await filtered({ path: 'nowhere/**' })).toEqual([]);
    expect(await found(scope, 'How long is a lease in version 2.0?')).toEqual(['v2/leases.md']);
    expect(await scope.answer(BY_WORDS, { excludeDocuments: ['v2/leases.md'] })).toBe(LEASE);
  });

  it('narrows at once when a list changes, for words and for meaning', async () => {
    const scope = await scopeWith(site().api);
    const outsider = scope.as(await site().keyFor());
    const member = scope.as(await site().keyFor({ groups: ['board'] }));
    const answers = async (as: Scope) => [await as.answer(BY_WORDS), await as.answer(BY_MEANING)];
    expect(await answers(outsider)).toEqual([LEASE, ARCHIVE]);

    for (const name of ['ops/leases.md', 'billing/records.md'])
      accepted(await site().api.put(`${scope.pathOf(name)}/access-list`, { acl: ['board'] }));

    expect(await found(outsider, BY_WORDS)).toEqual(['ops/pools.md']);
    expect(await found(outsider, BY_MEANING)).not.toContain('billing/records.md');
    expect(await answers(member)).toEqual([LEASE, ARCHIVE]);
  });

  it('finds an erased document in no version, and its text again once it is reinstated', async () => {
    const scope = await scopeWith(site().api);
    const [{ corpusVersion: version }] = await scope.list('versions');
    expect(await scope.answer(BY_MEANING)).toBe(ARCHIVE);

    await scope.erase('billing/records.md');

    expect(await found(scope, 'archived invoices')).not.toContain('billing/records.md');
    expect(
      await scope.answer(BY_MEANING, { corpora: [{ scope: scope.name, version }] }),
    ).toBeNull();
    accepted(await site().api.post(`${scope.pathOf('billing/records.md')}/reinstatement`));
    await scope.put('billing/records.md', PAGES['billing/records.md']);
    expect(await scope.answer('When are invoices archived?')).toBe(ARCHIVE);
  });

  it('lets no hidden document move a score, a count or a spelling', async () => {
    const scope = await scopeWith(site().api);
    const outsider = scope.as(await site().keyFor());
    const queries = [BY_WORDS, BY_MEANING, 'worker pool', 'zanzibra lease'];
    const figures = (as: Scope) => Promise.all(queries.map((query) => figuresOf(as, query)));
    const before = await figures(outsider);

    const secret = `# Worker lease\n\n${'A lease in Zanzibar is a lease of the worker pool. '.repeat(30)}`;
    await scope.put('secret.md', secret, { acl: 'board' });
    await embedded(scope);

    expect(await figures(outsider)).toEqual(before);
    expect((await figures(scope))[0].terms).not.toEqual(before[0].terms);
  });
});

it('gives the same passages and figures in both, in English and Chinese', async () => {
  const files = ['en', 'zh'].flatMap((language) =>
    readdirSync(join(ROOT, 'samples', language)).map((name) => `${language}/${name}`),
  );
  const pages = Object.fromEntries(
    files.map((name) => [name, readFileSync(join(ROOT, 'samples', name), 'utf8')]),
  );
  const queries = [
    'How many times is a failed job retried?',
    'How do I get rid of old backups?',
    'What is the defualt timeout of a worker?',
    '失败的任务会重试几次？',
  ];
  const [inMemory, inCluster] = await Promise.all(
    [sites.memory, sites.OpenSearch].map(async ({ api }) => {
      const scope = await scopeWith(api, pages);
      return Promise.all(queries.map((query) => figuresOf(scope, query)));
    }),
  );

  expect(inMemory.map(({ passages }) => passages.length > 0)).toEqual([true, true, true, true]);
  expect(inCluster).toEqual(inMemory);
});

it('builds no index in memory when there is a cluster', async () => {
  await scopeWith(sites.OpenSearch.api);
  accepted(
    await sites.OpenSearch.api.post('/v1/reconciliation/passes', { scans: ['stored-indexes'] }),
  );

  expect(await sites.OpenSearch.sql('SELECT FROM index_segments')).toEqual([]);
});

it('answers by meaning with a built-in model', async () => {
  const env = { FOOTNOTE_SEARCH_URL: cluster.url, FOOTNOTE_SEARCH_PREFIX: 'built-in' };
  sites.builtIn = await Deployment.start({ env: { ...WITH_SMALLEST_MODEL, ...env } });
  const scope = await scopeWith(sites.builtIn.api);

  const { passages, mode } = await scope.search('retention period of bills');
  expect([mode, passages[0].documentId]).toEqual(['hybrid', 'billing/records.md']);
  expect((await scope.ask(BY_WORDS)).report).toMatchObject({
    answer: LEASE,
    degradations: [],
    retrievalEvidence: { mode: 'hybrid' },
  });
  expect(
    (await cluster.request('GET', '/built-in-*-vectors-*/_count')).count,
  ).toBeGreaterThanOrEqual(3);
  await sites.builtIn.process.kill();
});

it('follows the guide, beside another installation in the same cluster', async () => {
  const reader = await ManualReader.create({ files: { 'docs/leases.md': LEASE } });
  try {
    const standIns = {
      'https://footnote:PASSWORD@search-1:9200': cluster.url,
      ',https://search-2:9200': '',
    };
    await reader.follow('docs/guides/opensearch.md', { standIns });

    expect(reader.output).toMatch(/opensearch.*Version 3\.5\.0 with k-NN/);
    expect((await reader.api.ask(BY_WORDS, { scope: 'docs' })).report.answer).toBe(LEASE);
    expect(
      await cluster.request('GET', '/_cat/indices/footnote-*-words-*?format=json'),
    ).toHaveLength(2);
  } finally {
    await reader.stop();
  }
});
