import { accepted, Deployment } from '../support/index.js';
import { Scope } from '../support/scope.js';

let site: Deployment;
const scope = 'handbook';
const LEASES = '# Leases\n\nA worker lease lasts 15 seconds. Heartbeats renew it.\n';
const PORTS = '# Ports\n\n| Service | Port |\n|---|---|\n| gateway | 8443 |\n| worker | 9100 |\n';
const HOW_LONG = 'How long does a worker lease last?';

beforeAll(async () => {
  site = await Deployment.start();
  await site.api.putDocument('leases.md', LEASES, { scope });
  await site.api.putDocument('ports.md', PORTS, { scope });
});
afterAll(() => site.stop());

const post = (body: object, api = site.api) =>
  api.post('/v1/search', { query: HOW_LONG, corpusScope: [scope], ...body });
const search = async (body: object = {}, api = site.api) => accepted(await post(body, api));

describe('search', () => {
  it('gives passages that are the citations of the answer', async () => {
    const { passages, corpusVersion, terms } = await search();
    const { report } = await site.api.ask(HOW_LONG, { scope });
    const { documentVersion, chunkId, startOffset } = report.claims[0].citations[0];
    expect(passages.map(({ text }) => text)).toEqual([
      'A worker lease lasts 15 seconds.',
      'Service: worker; Port: 9100',
    ]);
    expect(passages[0]).toMatchObject({ documentVersion, chunkId, startOffset, explanation: null });
    expect([corpusVersion, terms]).toEqual([report.corpusVersion, null]);
  });

  it('explains how it read the query and why a passage ranked where it did', async () => {
    const { terms, passages } = await search({
      query: 'lease haertbeats',
      explain: true,
      limit: 1,
    });
    expect(terms).toMatchObject([
      { term: 'leas', chunks: 1, correctedFrom: null },
      { term: 'heartbeat', chunks: 1, correctedFrom: 'haertbeats' },
    ]);
    expect(passages).toMatchObject([
      {
        quote: 'Heartbeats renew it.',
        explanation: { firstStageRank: 1, matchedTerms: ['heartbeat'], contextTerms: ['leas'] },
      },
    ]);
    expect(passages[0].explanation.factors).toHaveLength(8);
  });

  it('gives the same over GraphQL and the command line', async () => {
    const { passages, confidence } = await search();
    const { data } = await site.api.graphql(
      'query ($input: SearchInput!) { search(input: $input) { confidence passages { quote score } } }',
      { input: { query: HOW_LONG, corpusScope: [scope] } },
    );
    expect(data.search).toEqual({
      confidence,
      passages: passages.map(({ quote, score }) => ({ quote, score })),
    });
    const { stdout } = await site.cli(['search', HOW_LONG, '--scope', scope, '--explain']);
    expect(stdout).toMatch(
      /^1\. leases\.md:3 {2}Leases {2}\d+%\n {3}A worker lease lasts 15 seconds\.\n {3}First stage: place 1/m,
    );
  });

  it('is not changed in any figure by a document that the caller may not read', async () => {
    const outsider = await site.keyFor({ roles: ['asker'] });
    const request = { query: 'worker lease for ZEBRA_9', explain: true };
    const before = await search(request, outsider);
    await site.api.putDocument('secret.md', 'The worker lease for ZEBRA_9 is a day.', {
      scope,
      acl: 'board',
    });
    const after = await search(request, outsider);
    expect(before.unknownTerms).toEqual(['ZEBRA_9']);
    expect({ ...after, corpusVersion: before.corpusVersion }).toEqual(before);
    const insider = await site.keyFor({ roles: ['asker'], groups: ['board'] });
    expect((await search(request, insider)).passages[0].documentId).toBe('secret.md');
  });

  it.each([
    ['erased', (own: Scope) => own.erase('leases.md')],
    [
      'closed',
      (own: Scope) => site.api.put(`${own.pathOf('leases.md')}/access-list`, { acl: ['board'] }),
    ],
  ])('leaves out a document that is %s while it ranks', async (_, withdraw) => {
    const own = new Scope(site.api);
    await own.put('leases.md', LEASES);
    await own.put('ports.md', PORTS);
    const asker = own.as(await site.keyFor());
    const found = async () =>
      (await asker.search(HOW_LONG)).passages.map(({ documentId }) => documentId);
    expect(await found()).toEqual(['leases.md', 'ports.md']);

    const ranked = await site.process.arm('search.after-ranking', { action: 'pause' });
    const slow = found();
    await ranked.reached;
    await withdraw(own);
    await ranked.release();
    expect(await slow).toEqual(['ports.md']);
  });

  it.each(['???', 'the of'])('finds nothing for %j', async (query) => {
    expect(await search({ query, explain: true })).toMatchObject({ passages: [], confidence: 0 });
  });

  it.each([
    [{ query: '  ' }, 'INVALID_REQUEST'],
    [{ query: 'x'.repeat(2001) }, 'INVALID_REQUEST'],
    [{ query: 'lease\0' }, 'INVALID_REQUEST'],
    [{ query: 'lease\ud800' }, 'INVALID_REQUEST'],
    [{ limit: 21 }, 'INVALID_REQUEST'],
    [{ explain: 'yes' }, 'INVALID_REQUEST'],
    [{ corpusScope: [] }, 'INVALID_REQUEST'],
    [{ corpusScope: ['nowhere'] }, 'UNSUPPORTED_CORPUS_SCOPE'],
  ])('refuses malformed request %#', async (body, code) => {
    expect(await post(body)).toMatchObject({ status: 400, body: { code } });
  });
});

it('gives the reason for no answer, and the closest passages as leads and not claims', async () => {
  const { report } = await site.api.ask('Does a worker lease survive ERR-9999?', { scope });
  expect(report).toMatchObject({
    status: 'no_answer',
    answer: null,
    claims: [],
    reason: 'The documents never mention "ERR-9999".',
  });
  expect(report.leads[0].quote).toBe('A worker lease lasts 15 seconds.');
});
