// Faults of the search cluster, on two real nodes.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { waitForReadiness } from '../support/built-in-models.js';
import { ClusterRelay } from '../support/cluster-relay.js';
import type { Fault, FaultOptions } from '../support/faults.js';
import { accepted, Deployment, eventually, problemOf, until } from '../support/index.js';
import { waitForEvaluation } from '../support/gate.js';
import { scrape } from '../support/metrics.js';
import { bagOfWords, embeddings, failure, ModelServer } from '../support/model-server.js';
import { OpenSearch } from '../support/opensearch.js';
import { Scope } from '../support/scope.js';

const LEASE = 'A worker lease lasts 15 seconds.';
const ARCHIVE = 'Invoices are archived after 90 days.';
const BY_WORDS = 'How long does a worker lease last?';
const BY_MEANING = 'When do old dues vanish?';
const REFUSED = 'The model cannot read this.';
const UP = 'footnote_search_cluster_up';
const LAG = 'footnote_search_cluster_lag_chunks{kind="words"}';

let cluster: OpenSearch;
let models: ModelServer;
let site: Deployment;
const faults: Fault[] = [];

beforeAll(async () => {
  models = await ModelServer.start();
  cluster = await OpenSearch.start({ nodes: 2 });
  models.embedding.always(({ input }) =>
    input.some((text) => text.includes(REFUSED))
      ? failure(400, 'Bad input.')
      : embeddings(input.map((text) => bagOfWords(/invoices|dues/i.test(text) ? 'billing' : text))),
  );
  const env = {
    FOOTNOTE_SEARCH_URL: cluster.url,
    FOOTNOTE_SEARCH_SHARDS: '2',
    FOOTNOTE_EVALUATOR_TIMEOUT_MS: '30000',
  };
  site = await Deployment.start({ env: { ...env, ...models.settings('embedding') } });
}, 300_000);
// A fault that outlived its test would stall the feeder, and every later test with it.
afterEach(() => Promise.all(faults.splice(0).map((fault) => fault.disarm())));
afterAll(() => Promise.all([site, cluster, models].map((it) => it?.stop())));

async function arm(point: string, options: FaultOptions): Promise<Fault> {
  faults.push(await site.process.arm(point, options));
  return faults.at(-1);
}

const failWrites = (subject: string) =>
  arm('cluster.before-write', { action: 'throw', times: Infinity, subject });

async function newScope(): Promise<Scope> {
  const scope = new Scope(site.api);
  await scope.put('leases.md', `# Leases\n\n${LEASE}\n\n# Pools\n\nA worker has a pool.\n`);
  await scope.put('records.md', `# Records\n\n${ARCHIVE}\n`);
  await waitForReadiness(site.api, 'ready', scope.name);
  return scope;
}

const answersOf = async (scope: Scope) => [
  await scope.answer(BY_WORDS),
  await scope.answer(BY_MEANING),
];
const searchIn = ({ api, name }: Scope) =>
  api.post('/v1/search', { query: BY_WORDS, corpusScope: [name] });
const scan = async (name: string) =>
  accepted(await site.api.post('/v1/reconciliation/passes', { scans: [name] }));

/** The one index whose name has this in it. */
async function indexOf(part: 'words' | 'vectors'): Promise<string> {
  const [{ id }] = await site.sql('SELECT id FROM cluster_installation');
  return Object.keys(await cluster.request('GET', `/footnote-${id}-${part}-*/_alias`))[0];
}

async function entriesOf(documentVersion: string): Promise<number> {
  const query = { prefix: { key: documentVersion } };
  return (await cluster.request('POST', '/footnote-*/_count', { query })).count;
}

async function attemptsUsedBy(deployment: Deployment): Promise<number> {
  return (await deployment.sql('SELECT max(failed_attempts) AS used FROM tasks'))[0].used;
}

it('writes only what a version changes, and nothing for a list or a rollback', async () => {
  const scope = await newScope();
  const [{ corpusVersion }] = await scope.list('versions');
  const written = async () => {
    await waitForReadiness(site.api, 'ready', scope.name);
    return (await cluster.request('GET', '/_stats/indexing'))._all.primaries.indexing.index_total;
  };
  const before = await written();

  await scope.put('records.md', '# Records\n\nInvoices are archived after 30 days.\n');
  // Its one chunk, the document as a whole, and the chunk's vector.
  expect((await written()) - before).toBe(3);

  accepted(await site.api.put(`${scope.pathOf('leases.md')}/access-list`, { acl: ['board'] }));
  accepted(await site.api.post(`${scope.path}/versions/${corpusVersion}/restoration`));
  expect(await answersOf(scope)).toEqual([LEASE, ARCHIVE]);
  expect((await written()) - before).toBe(3);
});

it('finds documents whose numbers lie in many containers of the bitmap', async () => {
  const scope = await newScope();
  const animals = ['camel', 'llama', 'otter', 'tapir'];
  for (const animal of animals) {
    await site.sql('UPDATE cluster_indexes SET last_number = last_number + 70000');
    await scope.put(`${animal}.md`, `A ${animal} needs a permit.`);
    await waitForReadiness(site.api, 'ready', scope.name);
  }

  const { terms } = await scope.search('permit', { explain: true });
  expect(terms).toMatchObject([{ term: 'permit', chunks: animals.length }]);
});

it('rebuilds itself when it is wiped between two questions, and never looks empty', async () => {
  const scope = await newScope();
  expect(await answersOf(scope)).toEqual([LEASE, ARCHIVE]);

  await cluster.wipe();

  expect(await answersOf(scope)).toEqual([LEASE, ARCHIVE]);
  expect(await attemptsUsedBy(site)).toBe(0);
});

it('gives an index its alias again', async () => {
  const scope = await newScope();

  await cluster.request('DELETE', `/${await indexOf('words')}/_alias/*`);

  expect(await answersOf(scope)).toEqual([LEASE, ARCHIVE]);
});

it.each(['words', 'vectors'] as const)(
  'notices that one document has lost its %s',
  async (part) => {
    const scope = await newScope();
    expect(await answersOf(scope)).toEqual([LEASE, ARCHIVE]);
    const { documentVersion } = (await scope.list('documents')).at(-1);

    const query = { term: { key: `${documentVersion}-0` } };
    const path = `/${await indexOf(part)}/_delete_by_query?refresh=true`;
    expect(await cluster.request('POST', path, { query })).toMatchObject({ deleted: 1 });

    expect(await scope.answer(BY_MEANING)).toBe(ARCHIVE);
    await eventually(async () => expect(await entriesOf(documentVersion)).toBe(3));
  },
);

it.each(['cluster.before-write', 'cluster.before-confirm'])(
  'survives a wipe at %s',
  async (point) => {
    const scope = new Scope(site.api);
    const fault = await arm(point, { action: 'pause', subject: `words of ${scope.name}` });
    await scope.put('leases.md', LEASE);
    await eventually(() => fault.hits.length > 0);

    await cluster.wipe();
    await fault.release();

    expect(await scope.answer(BY_WORDS)).toBe(LEASE);
    const names = Object.keys(await cluster.request('GET', '/footnote-*/_alias'));
    expect(names.filter((name) => !name.endsWith('-data'))).toEqual([]);
  },
);

it('keeps a task queued and an ingest waiting while it is behind, and says so', async () => {
  const scope = new Scope(site.api);
  const fault = await arm('cluster.before-confirm', {
    action: 'pause',
    subject: `words of ${scope.name}`,
  });
  const ingest = site.cli(['ingest', site.folder({ 'leases.md': LEASE }), '--scope', scope.name]);
  await eventually(() => fault.hits.length > 0);
  const { taskId } = await site.api.submit(BY_WORDS, { scope: scope.name });

  const refusal = await searchIn(scope);
  expect([...problemOf(refusal), refusal.body.detail]).toEqual([
    503,
    'DEPENDENCY_UNAVAILABLE',
    'The search cluster is still being given these documents. Try again in a moment.',
  ]);
  expect(await site.api.waitForTask(taskId, 'queued')).toMatchObject({ attempt: 0 });
  expect((await scrape(site.api))[LAG]).toBeGreaterThan(0);
  expect(await Promise.race([ingest, 'waiting'])).toBe('waiting');

  await fault.release();
  expect(await ingest).toMatchObject({ code: 0 });
  expect(await site.api.waitForTask(taskId)).toMatchObject({ status: 'completed', attempt: 1 });
  await eventually(async () => expect((await scrape(site.api))[LAG]).toBe(0));
});

it('keeps an evaluation waiting while it is behind, however long that takes', async () => {
  const scope = new Scope(site.api);
  const fault = await failWrites(`words of ${scope.name}`);
  await scope.put('leases.md', LEASE);
  const cases = [{ question: BY_WORDS, answers: ['15 seconds'] }];
  const { evaluationId } = accepted(
    await site.api.post('/v1/evaluations', { scope: scope.name, cases }),
  );

  // Half of its timeout has passed.
  await site.sql(`UPDATE evaluations SET progressed_at = created_at - interval '15 seconds'`);
  const isLookedAt = `finished_at IS NOT NULL OR progressed_at > created_at`;
  await until(async () => (await site.sql(`SELECT FROM evaluations WHERE ${isLookedAt}`))[0]);
  await fault.disarm();

  const { results } = await waitForEvaluation(site.api, evaluationId);
  expect(Object.values(results)).toMatchObject([{ outcome: 'passed' }]);
});

it("writes one scope's vectors while another's words are outstanding", async () => {
  const [small, large] = [new Scope(site.api), new Scope(site.api)];
  const embedding = await arm('embedding.before-store', { action: 'pause' });
  const { documentVersion } = await small.put('records.md', `# Records\n\n${ARCHIVE}\n`);
  await eventually(async () => expect(await entriesOf(documentVersion)).toBe(2));
  const words = await failWrites(`words of ${large.name}`);
  await large.put('leases.md', LEASE);
  await eventually(() => words.hits.length > 0);

  await embedding.disarm();

  await waitForReadiness(site.api, 'ready', small.name);
  expect(await small.search(BY_MEANING)).toMatchObject({
    mode: 'hybrid',
    degradations: [],
    passages: [{ documentId: 'records.md' }],
  });
  expect((await scrape(site.api))[LAG]).toBe(1);
});

it('waits for lost vectors, with its tasks queued, though the model refuses one chunk', async () => {
  const scope = new Scope(site.api);
  const text = `# Records\n\n${ARCHIVE}\n\n# Scans\n\n${REFUSED}\n`;
  await scope.put('leases.md', `# Leases\n\n${LEASE}\n`);
  const { documentVersion } = await scope.put('records.md', text);
  // Two chunks, the document as a whole, and one vector.
  await eventually(async () => expect(await entriesOf(documentVersion)).toBe(4));
  const vectors = await failWrites(`vectors of ${scope.name}`);

  await cluster.wipe();
  await scan('search-cluster');
  await eventually(async () => expect(await entriesOf(documentVersion)).toBe(3));

  const { taskId } = await site.api.submit(BY_WORDS, { scope: scope.name });
  expect(problemOf(await searchIn(scope))).toEqual([503, 'DEPENDENCY_UNAVAILABLE']);
  expect(await site.api.waitForTask(taskId, 'queued')).toMatchObject({ attempt: 0 });

  await vectors.disarm();
  expect(await site.api.waitForTask(taskId)).toMatchObject({ status: 'completed', attempt: 1 });
  expect(accepted(await site.api.get(`/v1/research-tasks/${taskId}/report`))).toMatchObject({
    answer: LEASE,
    retrievalEvidence: { mode: 'hybrid' },
    degradations: ['DENSE_INDEX_INCOMPLETE'],
  });
  expect((await scope.search(BY_MEANING)).passages[0]).toMatchObject({ documentId: 'records.md' });
});

it('gives no wrong result to a database that is restored behind it', async () => {
  const scope = await newScope();
  const backup = await site.database.dump();
  const { documentVersion: lost } = await scope.put('later.md', 'A zebra permit costs 12 coins.');
  await waitForReadiness(site.api, 'ready', scope.name);
  await site.process.kill();
  await site.database.reset(backup);
  await site.spawn();

  await scope.put('other.md', 'A camel permit costs 7 coins.');

  expect(await scope.answer('What does a camel permit cost?')).toBe(
    'A camel permit costs 7 coins.',
  );
  expect((await scope.search('zebra', { explain: true })).terms).toEqual([]);
  await eventually(async () => expect(await entriesOf(lost)).toBe(0));
});

it("deletes an erased document's entries, and then takes them out of the nodes' files", async () => {
  const scope = await newScope();
  const { documentVersion } = await scope.put('secret.md', 'The vault code is kept by Quillon.');
  await waitForReadiness(site.api, 'ready', scope.name);
  // A payload names its document as it is, and the transaction log has the keys.
  const filesWithIt = () =>
    cluster.nodes
      .flatMap(({ folder }) =>
        readdirSync(join(folder, 'data'), { recursive: true, withFileTypes: true }),
      )
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => readFileSync(join(parentPath, name)))
      .filter((bytes) => bytes.includes('secret.md') || bytes.includes(documentVersion)).length;
  await eventually(() => filesWithIt() > 0);

  await scope.erase('secret.md');

  await eventually(async () => expect(await entriesOf(documentVersion)).toBe(0));
  await eventually(
    async () => {
      await scan('deleted-entries');
      expect(filesWithIt()).toBe(0);
    },
    { timeoutMs: 150_000, intervalMs: 3000 },
  );
  expect(await answersOf(scope)).toEqual([LEASE, ARCHIVE]);
});

it('deletes the entries of a version that has been collected', async () => {
  const scope = new Scope(site.api);
  const { documentVersion } = await scope.put('leases.md', LEASE);
  for (const seconds of ['20', '30']) await scope.put('leases.md', LEASE.replace('15', seconds));
  await eventually(async () => expect(await entriesOf(documentVersion)).toBeGreaterThan(1));
  const past = "now() - interval '1 year'";
  await site.sql(
    `UPDATE corpus_versions SET replaced_at = ${past} WHERE scope = $1 AND number = 1`,
    [scope.name],
  );

  await scan('corpus-collection');

  // A write that is in flight can land after a pass.
  await eventually(
    async () => {
      await scan('search-cluster');
      expect(await entriesOf(documentVersion)).toBe(0);
    },
    { intervalMs: 500 },
  );
  expect(await scope.answer(BY_WORDS)).toBe('A worker lease lasts 30 seconds.');
});

describe('behind TLS and a password', () => {
  let relay: ClusterRelay;
  let guarded: Deployment;
  let scope: Scope;

  beforeAll(async () => {
    relay = await ClusterRelay.to(cluster.nodes[0].url, site.scratch);
    guarded = await Deployment.start({
      env: { ...relay.settings(), FOOTNOTE_SEARCH_PREFIX: 'guarded' },
    });
    scope = new Scope(guarded.api);
    await scope.put('leases.md', LEASE);
    await scope.answer(BY_WORDS);
  });
  afterEach(() => (relay.intercept = undefined));
  afterAll(() => Promise.all([guarded?.stop(), relay?.stop()]));

  it('sends again just the entries that a busy node refused', async () => {
    const bulks: string[][] = [];
    relay.intercept = async ({ path, body, forward }) => {
      const entries = body.match(/.*\n.*\n/g);
      if (!path.includes('_bulk') || bulks.push(entries) > 2) return forward();
      const refusal = { status: 429, error: { type: 'rejected_execution_exception' } };
      if (bulks.length === 1) return { status: 429, body: JSON.stringify(refusal) };
      const { items } = JSON.parse((await forward(entries.slice(1).join(''))).body);
      return {
        status: 200,
        body: JSON.stringify({ errors: true, items: [{ index: refusal }, ...items] }),
      };
    };

    await scope.put('records.md', ARCHIVE);

    expect(await scope.answer('When are invoices archived?')).toBe(ARCHIVE);
    expect(bulks).toEqual([bulks[0], bulks[0], [bulks[0][0]]]);
  });

  it.each([
    ['timed out', { timed_out: true, hits: { hits: [] } }],
    ['missed a shard', { _shards: { total: 2, successful: 1, failed: 1 }, hits: { hits: [] } }],
    ['was refused', { status: 429, error: { type: 'rejected_execution_exception' } }],
  ])('takes no search that %s for a result, and uses up no attempt', async (_, damage) => {
    relay.intercept = async ({ path, body, forward }) => {
      const answer = await forward();
      if (!path.includes('_msearch') || !body.includes('docvalue_fields')) return answer;
      const { responses } = JSON.parse(answer.body);
      Object.assign(responses[0], damage);
      return { status: 200, body: JSON.stringify({ responses }) };
    };

    expect(problemOf(await searchIn(scope))).toEqual([503, 'DEPENDENCY_UNAVAILABLE']);
    const { taskId } = await guarded.api.submit(BY_WORDS, { scope: scope.name });
    await eventually(
      async () => accepted(await guarded.api.get(`/v1/research-tasks/${taskId}`)).attempt > 1,
    );
    relay.intercept = undefined;

    expect(await guarded.api.waitForTask(taskId)).toMatchObject({ status: 'completed' });
    expect(await attemptsUsedBy(guarded)).toBe(0);
  });

  it('has doctor tell a wrong password from an unknown authority, and shows no password', async () => {
    const doctor = async (env = {}) => {
      const { code, stdout, stderr } = await guarded.cli(['doctor'], { env });
      return { code, output: stdout + stderr };
    };
    const [sound, refused, untrusted] = await Promise.all([
      doctor(),
      doctor(relay.settings('wrong-secret')),
      doctor({ FOOTNOTE_SEARCH_CA_FILE: undefined }),
    ]);

    expect([sound.code, refused.code, untrusted.code]).toEqual([0, 1, 1]);
    expect(refused.output).toContain('OpenSearch answered 401');
    expect(untrusted.output).toContain('self-signed certificate');
    const everything = [guarded, sound, refused, untrusted].map(({ output }) => output).join();
    expect(everything).not.toMatch(/p%40ss|p@ss|wrong-secret|Basic /);
  });

  it('has doctor fail a user who may monitor it but not read the indexes', async () => {
    const refusal = JSON.stringify({ error: { type: 'security_exception' } });
    relay.intercept = async ({ path, forward }) =>
      /^\/_(nodes|cluster)\//.test(path) ? forward() : { status: 403, body: refusal };

    expect(await guarded.cli(['doctor'])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('OpenSearch answered 403'),
    });
  });
});

it("is not taken for down because another program's index has lost a shard", async () => {
  const settings = { 'index.routing.allocation.require._name': 'no-such-node' };
  await cluster.request('PUT', '/other?wait_for_active_shards=0', { settings });
  try {
    // A new index counts as red only once it has failed to find a node.
    await eventually(
      async () => (await cluster.request('GET', '/_cluster/health')).status === 'red',
    );

    expect(await site.cli(['doctor'])).toMatchObject({ code: 0 });
    await eventually(async () => expect((await scrape(site.api))[UP]).toBe(1));
  } finally {
    await cluster.request('DELETE', '/other');
  }
});

it('answers every question and takes every upload while one node is killed under load', async () => {
  const scope = await newScope();
  await cluster.request(
    'GET',
    '/_cluster/health?wait_for_status=green&wait_for_nodes=2&timeout=60s',
  );
  const answers: (string | null)[] = [];
  const askers = Array.from({ length: 4 }, async () => {
    while (answers.length < 24) answers.push(await scope.answer(BY_WORDS));
  });
  await eventually(() => answers.length >= 8);

  await Promise.all([
    cluster.nodes[1].kill(),
    scope.put('permits.md', 'A camel permit costs 7 coins.'),
  ]);
  await Promise.all(askers);

  expect(new Set(answers)).toEqual(new Set([LEASE]));
  expect(await scope.answer('What does a camel permit cost?')).toBe(
    'A camel permit costs 7 coins.',
  );
  expect(await attemptsUsedBy(site)).toBe(0);
});

it('holds tasks back while no node is up, and answers them afterwards', async () => {
  const scope = await newScope();
  expect(await scope.answer(BY_WORDS)).toBe(LEASE);
  await eventually(async () => expect((await scrape(site.api))[UP]).toBe(1));
  await Promise.all(cluster.nodes.map((node) => node.kill()));
  expect((await scrape(site.api))[UP]).toBe(0);

  const before = await site.api.submit(BY_WORDS, { scope: scope.name });
  await scope.put('permits.md', 'A camel permit costs 7 coins.');
  const after = await site.api.submit('What does a camel permit cost?', { scope: scope.name });
  expect(problemOf(await searchIn(scope))).toEqual([503, 'DEPENDENCY_UNAVAILABLE']);
  await cluster.nodes[0].start();

  for (const { taskId } of [before, after])
    expect(await site.api.waitForTask(taskId)).toMatchObject({ status: 'completed' });
  expect(await attemptsUsedBy(site)).toBe(0);
}, 300_000);
