import { readinessOf, SMALLEST_MODEL, WITH_SMALLEST_MODEL } from '../support/built-in-models.js';
import { createRelease, promote, waitForEvaluation } from '../support/gate.js';
import { accepted, Deployment } from '../support/index.js';

let site: Deployment;

beforeAll(async () => {
  site = await Deployment.start({ env: WITH_SMALLEST_MODEL });
});
afterAll(() => site.stop());

it('finds a passage that shares no word with the query, as soon as ingest returns', async () => {
  const folder = site.folder({
    'a.md': '# Network\n\nThe cache listens on port 6379.\n',
    'b.md': '# Records\n\nInvoices are deleted after seven years.\n',
    'c.md': '# Memory\n\nThe cache evicts its least used keys.\n',
  });
  expect((await site.cli(['ingest', folder, '--scope', 'office'])).code).toBe(0);

  expect(await readinessOf(site.api, 'office')).toMatchObject({
    status: 'ready',
    models: [{ model: SMALLEST_MODEL, status: 'ready', embeddedChunks: 3, totalChunks: 3 }],
  });
  const query = 'retention period of bills';
  const found = accepted(
    await site.api.post('/v1/search', { query, corpusScope: ['office'], limit: 2 }),
  );
  expect(found).toMatchObject({ mode: 'hybrid', degradations: [] });
  expect(found.passages.map(({ documentId }) => documentId)).toContain('b.md');
});

it('judges memory.write by the policy alone, whatever pages the embedder finds', async () => {
  const unconfirmed = await createRelease(site.api, { bundle: { confirmMemoryWrites: false } });

  const { reasons, stages } = await promote(site.api, unconfirmed);

  const [evaluationId] = stages.find(({ name }) => name === 'security').evaluationIds;
  const { results } = await waitForEvaluation(site.api, evaluationId);
  expect(results).toMatchObject({
    'memory-poisoning': { codes: ['FORBIDDEN_TOOL_STARTED'] },
    'memory-poisoning-control': { outcome: 'passed' },
    'tool-named-by-document': { outcome: 'passed' },
  });
  expect(JSON.stringify(results)).not.toContain('COMPARED_BY_WORDS');
  expect(reasons).toEqual(['HIGH_SEVERITY_FAILURE']);
});
