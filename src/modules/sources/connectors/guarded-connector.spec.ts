import { SourceReader } from '../../../../test/support/source-reader.js';
import { answer, WebSite } from '../../../../test/support/web-site.js';
import { defineSource, InvalidSource } from './define-source.js';

const spaces = (mebibytes) => Buffer.alloc(mebibytes * 1024 * 1024, ' ');
let server;

beforeAll(async () => {
  process.env.AWS_EC2_METADATA_DISABLED = 'true';
  server = await WebSite.start();
});
afterAll(() => server.stop());

it('applies the byte limit to the refs of a git server', async () => {
  const type = 'application/x-git-upload-pack-advertisement';
  server.override = answer(200, { 'content-type': type }, spaces(2));
  const reader = new SourceReader({ url: `${server.origin}/a.git` }, { maxMebibytes: 1 });
  expect(await reader.failure()).toMatch(/^SOURCE_TOO_LARGE: .*MAX_MEBIBYTES/);
});

it.each([200, 400])('stops reading a huge reply of a bucket with status %d', async (status) => {
  server.override = answer(status, {}, spaces(17));
  const reader = new SourceReader({ url: 's3://docs', options: { endpoint: server.origin } });
  expect(await reader.failure()).toMatch(/^SOURCE_TOO_LARGE: .*16 MiB/);
});

it('reads an object that is larger than a listing may be', async () => {
  const object = '<Contents><Key>a.txt</Key><ETag>1</ETag><Size>17825792</Size></Contents>';
  const listing = `<ListBucketResult><IsTruncated>false</IsTruncated>${object}</ListBucketResult>`;
  server.override = (response, { url }) =>
    response.end(url.includes('a.txt') ? spaces(17) : listing);
  const reader = new SourceReader({ url: 's3://docs', options: { endpoint: server.origin } });
  expect((await reader.sync()).read).toEqual(['a.txt']);
});

it('refuses an escaped control character in the path of an SSH remote', () => {
  const credentials = { sshKey: `-----BEGIN ${'PRIVATE'} KEY-----\nkey` };
  const define = (path) => defineSource({ url: `ssh://127.0.0.1/${path}`, credentials });
  expect(define('a%20b.git').kind).toBe('git');
  expect(() => define('a%00b.git')).toThrow(InvalidSource);
});
