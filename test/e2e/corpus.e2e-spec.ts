import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { accepted, Deployment } from '../support/index.js';
import { Scope } from '../support/scope.js';

const PORT_QUESTION = 'Which port does the relay listen on?';
const onPort = (port: number) => `The relay listens on port ${port}.`;
const BACKUPS = 'Backups are kept for 30 days.';

let site: Deployment;
let scope: Scope;

beforeAll(async () => {
  site = await Deployment.start({ env: { FOOTNOTE_CORPUS_RETENTION_DAYS: '1' } });
});
beforeEach(() => {
  scope = new Scope(site.api);
});
afterAll(() => site.stop());

const publish = (publication: object) => site.api.post(`${scope.path}/versions`, publication);
const textOf = ({ documentId, documentVersion }) =>
  site.api.get(`${scope.pathOf(documentId)}/versions/${documentVersion}`);

async function stored(id: string, content: string) {
  const { documentId, documentVersion } = await scope.put(id, content, { publish: false });
  return { documentId, documentVersion };
}

describe('a document', () => {
  it('is served as the text that offsets point into, and never cached', async () => {
    const put = await scope.put('指南/a b+c%.md', '\ufeffCafe\u0301\r\n<b>x</b>');
    const { text, headers } = await textOf(put);

    expect(text).toBe('Café\n<b>x</b>');
    expect(headers.get('content-type')).toBe('text/plain; charset=utf-8');
    expect(headers.get('cache-control')).toBe('no-store');
  });

  it('keeps its version, and makes no corpus version, when it is saved another way', async () => {
    const first = await scope.put('a.md', '# Ports\n\nText.\n');
    expect(await scope.put('a.md', '\ufeff# Ports\r\n\r\nText.\r\n')).toEqual(first);
  });

  it.each([
    ['text/html', 'page', '<p>One &amp; two</p>', 'One & two\n'],
    ['application/json', 'a.md', '{not json', '{not json'],
    ['application/x-www-form-urlencoded', 'a.md', 'a=b+c%20', 'a=b+c%20'],
    ['text/plain; charset=gbk', 'a.txt', Buffer.from('b6cbbfda', 'hex'), '端口'],
    ['text/markdown', 'empty.md', '', ''],
    ['text/markdown', `${'folder/'.repeat(140)}a.md`, 'Deep.', 'Deep.'],
  ])('is read when it comes as %s (case %#)', async (type, id, content, text) => {
    const headers = { 'content-type': type };
    const put = accepted(await site.api.put(scope.pathOf(id), content, { headers }));
    expect(await textOf(put)).toMatchObject({ status: 200, text });
  });

  it('is read in part, by code points', async () => {
    const { documentVersion } = accepted(await site.api.put(scope.pathOf('a.txt'), '😀 one two'));
    const query = { startOffset: 2, endOffset: 5, margin: 2 };
    const path = `${scope.pathOf('a.txt')}/versions/${documentVersion}/excerpt`;
    expect(accepted(await site.api.get(path, { query }))).toEqual({
      before: '😀 ',
      quote: 'one',
      after: ' t',
      moreBefore: false,
      moreAfter: true,
    });
  });

  it.each([
    ['logo.png', 'x', {}, 415, 'UNSUPPORTED_FORMAT'],
    ['a.md', 'a\0b', {}, 422, 'INVALID_ENCODING'],
    ['a.md', Buffer.of(0xed, 0xa0, 0x80), {}, 422, 'INVALID_ENCODING'],
    ['a.md', Buffer.of(0xb6, 0xcb), { encoding: 'klingon' }, 422, 'INVALID_ENCODING'],
    ['a.pdf', undefined, {}, 422, 'DOCUMENT_DAMAGED'],
    ['a.docx', 'PK', {}, 422, 'DOCUMENT_DAMAGED'],
    ['../a.md', 'x', {}, 400, 'INVALID_REQUEST'],
    ['a\0.md', 'x', {}, 400, 'INVALID_REQUEST'],
    [`${'a'.repeat(1024)}.md`, 'x', {}, 400, 'INVALID_REQUEST'],
    ['a.md', 'x', { acl: ',' }, 400, 'INVALID_REQUEST'],
    ['a.md', 'x', { acl: 'a\0' }, 400, 'INVALID_REQUEST'],
    ['a.md', 'x', { acls: 'security' }, 400, 'INVALID_REQUEST'],
    ['a.md', 'x', { publish: 'no' }, 400, 'INVALID_REQUEST'],
    ['a.md', 'x', { url: 'javascript:alert(1)' }, 400, 'INVALID_REQUEST'],
  ])('is refused, and makes no scope (case %#)', async (id, content, query, status, code) => {
    const reply = await site.api.put(scope.pathOf(id), content, { query });

    expect([reply.status, reply.body.code]).toEqual([status, code]);
    expect((await site.api.get(scope.path)).status).toBe(404);
  });
});

it('refuses a document that comes in a form', async () => {
  const body = new FormData();
  body.set('file', new Blob(['The port is 8443.']), 'a.md');
  const headers = { authorization: `Bearer ${site.adminKey}` };
  const reply = await fetch(site.url + scope.pathOf('a.md'), { method: 'PUT', headers, body });

  expect(await reply.json()).toMatchObject({ status: 415, code: 'UNSUPPORTED_FORMAT' });
});

it('refuses an upload past the size limit before it is sent', async () => {
  const headers = { authorization: `Bearer ${site.adminKey}`, 'content-length': 65 * 2 ** 20 };
  const upload = request(site.url + scope.pathOf('a.pdf'), { method: 'PUT', headers });
  upload.flushHeaders();
  const [response] = await once(upload, 'response');

  expect(await json(response)).toMatchObject({
    status: 413,
    detail: expect.stringContaining('64 MiB'),
  });
  upload.destroy();
});

describe('a corpus version', () => {
  it('publishes what was stored, and records its manifest', async () => {
    const put = [await stored('a.md', onPort(7401)), await stored('b.md', BACKUPS)];
    expect((await site.api.get(scope.path)).status).toBe(404);

    const manifest = put.map((item) => `${item.documentVersion} ${item.documentId}\n`).join('');
    expect(accepted(await publish({ baseVersion: 'none', put }))).toMatchObject({
      documents: 2,
      chunks: 2,
      status: 'live',
      manifestSha256: createHash('sha256').update(manifest).digest('hex'),
      parserVersion: expect.any(String),
      chunkerVersion: expect.any(String),
    });
    expect(await scope.answer(PORT_QUESTION)).toBe(onPort(7401));
  });

  it('is all or nothing', async () => {
    const { corpusVersion } = await scope.put('a.md', onPort(7401));
    const next = await stored('b.md', BACKUPS);
    const refusals = await Promise.all([
      publish({ put: [next, { documentId: 'c.md', documentVersion: next.documentVersion }] }),
      publish({ put: [next], retire: ['typo.md'] }),
      publish({ put: [next], retire: ['b.md'] }),
      publish({ put: [next], baseVersion: 'none' }),
      publish({ put: [next, null] }),
      publish({ put: [next], retire: 'a.md' }),
      publish({ put: [{ ...next, documentVersion: '\0' }] }),
    ]);

    expect(refusals.map(({ status }) => status)).toEqual([404, 404, 400, 409, 400, 400, 400]);
    expect(await scope.list('versions')).toMatchObject([{ corpusVersion, documents: 1 }]);
  });

  it('lets one of many publications from the same base through', async () => {
    const { corpusVersion: baseVersion } = await scope.put('a.md', BACKUPS);
    const put = await Promise.all([1, 2, 3, 4].map((port) => stored('b.md', onPort(port))));
    const replies = await Promise.all(put.map((one) => publish({ baseVersion, put: [one] })));

    expect(replies.map(({ status }) => status).sort()).toEqual([201, 409, 409, 409]);
  });

  it('loses none of many uploads that make a scope at once', async () => {
    const ids = Array.from({ length: 12 }, (_, index) => `${10 + index}.md`);
    await Promise.all(ids.map((id) => scope.put(id, id, { acl: id < '15' ? 'ops' : '' })));
    expect(await scope.documentIds()).toEqual(ids);
  });

  it('can be asked and restored after it is replaced', async () => {
    const { corpusVersion: version } = await scope.put('a.md', onPort(7401));
    await scope.put('a.md', onPort(7402));
    await scope.put('b.md', BACKUPS);
    const corpora = [{ scope: scope.name, version }];
    expect(await scope.answer(PORT_QUESTION)).toBe(onPort(7402));
    expect(await scope.answer(PORT_QUESTION, { corpora })).toBe(onPort(7401));

    const restored = accepted(await site.api.post(`${scope.path}/versions/${version}/restoration`));

    expect(restored).toMatchObject({ number: 4, restoredFrom: version, documents: 1 });
    expect(await scope.answer(PORT_QUESTION)).toBe(onPort(7401));
  });

  it('leaves a retired document out, and its reports readable', async () => {
    await scope.put('a.md', onPort(7401));
    const { task, report } = await scope.ask(PORT_QUESTION);

    expect(accepted(await site.api.delete(scope.pathOf('a.md'))).documents).toBe(0);

    expect(await scope.answer(PORT_QUESTION)).toBeNull();
    expect((await site.api.get(task.result.reportUrl)).body).toEqual(report);
    expect((await textOf(report.claims[0].citations[0])).text).toBe(onPort(7401));
  });

  it('is pinned beside that of another scope', async () => {
    const other = new Scope(site.api);
    await scope.put('a.md', BACKUPS);
    await other.put('a.md', onPort(7401));
    const { task, report } = await site.api.ask(PORT_QUESTION, { scope: [scope.name, other.name] });

    expect(task.corpora).toHaveLength(2);
    expect(report.claims).toMatchObject([{ citations: [{ scope: other.name }] }]);
  });

  it('is published and paged over GraphQL too', async () => {
    const put = [await stored('a.md', onPort(7401)), await stored('b.md', BACKUPS)];
    const published = await site.api.graphql(
      'mutation ($scope: String!, $input: PublishCorpusVersionInput!) { publishCorpusVersion(scope: $scope, input: $input) { documents } }',
      { scope: scope.name, input: { put } },
    );
    const page = await site.api.graphql(
      'query ($scope: String!) { documents(scope: $scope, limit: 1) { items { documentId } nextCursor } }',
      { scope: scope.name },
    );
    const { items, nextCursor: cursor } = page.data.documents;

    expect(published).toEqual({ data: { publishCorpusVersion: { documents: 2 } } });
    expect(items).toEqual([{ documentId: 'a.md' }]);
    expect(await scope.list('documents', { cursor })).toMatchObject([{ documentId: 'b.md' }]);
  });
});

it('takes a deleted scope out of lists and questions until a version is restored', async () => {
  const { corpusVersion } = await scope.put('a.md', onPort(7401));
  const { task } = await scope.ask(PORT_QUESTION);

  const listed = async () => (await site.api.get('/v1/corpora', { query: { limit: 100 } })).text;
  expect(await listed()).toContain(scope.name);
  accepted(await site.api.delete(scope.path));

  expect(await listed()).not.toContain(scope.name);
  await expect(scope.ask(PORT_QUESTION)).rejects.toThrow('UNSUPPORTED_CORPUS_SCOPE');
  expect((await site.api.get(task.result.reportUrl)).status).toBe(200);

  accepted(await site.api.post(`${scope.path}/versions/${corpusVersion}/restoration`));
  expect(await scope.answer(PORT_QUESTION)).toBe(onPort(7401));
});

it('collects old versions and text that nothing refers to', async () => {
  const collect = () =>
    site.api.post('/v1/reconciliation/passes', { scans: ['corpus-collection'] });
  const texts = async () => {
    const query = 'SELECT text FROM document_versions WHERE scope = $1 ORDER BY text';
    return (await site.sql(query, [scope.name])).map(({ text }) => text);
  };
  await scope.put('a.md', onPort(1));
  await scope.ask(PORT_QUESTION);
  for (const port of [2, 3, 4]) await scope.put('a.md', onPort(port));
  await stored('a.md', onPort(5));
  accepted(await collect());
  expect(await texts()).toEqual([1, 2, 3, 4, 5].map(onPort));

  await site.sql(`UPDATE document_versions SET stored_at = stored_at - interval '2 days';
    UPDATE corpus_versions SET replaced_at = replaced_at - interval '2 days'`);
  accepted(await collect());

  // A task pins the first, the third is there to be restored, and the fourth is live.
  expect(await texts()).toEqual([1, 3, 4].map(onPort));
  expect((await scope.list('versions')).map(({ number }) => number)).toEqual([4, 3, 1]);
});

describe('a retired document past its retention', () => {
  const ID = 'caf\u00e9.md';
  async function collect(): Promise<number> {
    await site.sql(`UPDATE document_versions SET stored_at = stored_at - interval '2 days';
      UPDATE corpus_versions SET replaced_at = replaced_at - interval '2 days'`);
    accepted(await site.api.post('/v1/reconciliation/passes', { scans: ['corpus-collection'] }));
    const query = 'SELECT FROM document_versions WHERE scope = $1 AND document_id = $2';
    return (await site.sql(query, [scope.name, ID])).length;
  }
  beforeEach(async () => {
    await scope.put(ID, BACKUPS);
    accepted(await site.api.delete(scope.pathOf(ID)));
    await scope.put('a.md', onPort(1));
  });

  it('can be erased after it is collected, unlike an id that was never stored', async () => {
    expect(await collect()).toBe(0);

    expect(await scope.erase(ID)).toMatchObject({ documentId: ID, reinstatedAt: null });
    await expect(scope.put(ID, BACKUPS)).rejects.toThrow('DOCUMENT_ERASED');
    await expect(scope.erase('cafe.md')).rejects.toThrow('DOCUMENT_NOT_FOUND');
  });

  it('is kept while a legal hold names it, however the accent is spelled', async () => {
    const hold = { scope: scope.name, documentId: ID.normalize('NFD'), reason: 'Litigation' };
    const { holdId } = accepted(await site.api.post('/v1/vault/holds', hold));
    expect(await collect()).toBe(1);

    accepted(await site.api.delete(`/v1/vault/holds/${holdId}`));
    expect(await collect()).toBe(0);
  });
});
