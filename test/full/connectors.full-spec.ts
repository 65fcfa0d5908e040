import { randomBytes } from 'node:crypto';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { GitServer } from '../support/git-server.js';
import { Seaweed } from '../support/seaweed.js';
import { SourceReader } from '../support/source-reader.js';
import { answer, WebSite } from '../support/web-site.js';

const REFUSED = /^ADDRESS_REFUSED: .*FOOTNOTE_SOURCE_ALLOWED_NETWORKS/;
const MANUAL = {
  'README.md': '# Widget\n',
  'docs/retries.md': '# Retries\n\nA job is tried three times.\n',
  'docs/备份 plan.txt': 'Backups run at night.\n',
};
const started: { stop(): unknown }[] = [];

async function running<Server extends { stop(): unknown }>(starting: Promise<Server>) {
  const server = await starting;
  started.push(server);
  return server;
}

afterEach(async () => {
  for (const server of started.splice(0)) await server.stop();
});

describe('a git source', () => {
  it('follows a folder from commit to commit, with links to each file', async () => {
    const server = await running(GitServer.start(MANUAL));
    const first = server.git('rev-parse', 'HEAD');
    const reader = new SourceReader({ url: server.url, options: { folder: 'docs' } });
    expect(await reader.sync()).toMatchObject({
      read: ['retries.md', '备份 plan.txt'],
      revision: first,
    });
    expect(reader.held.get('retries.md')).toMatchObject({
      text: MANUAL['docs/retries.md'],
      url: `${server.url.slice(0, -4)}/blob/${first}/docs/retries.md?plain=1`,
    });
    const revision = server.commit({ 'docs/new.md': '# New\n', 'docs/retries.md': null });
    expect(await reader.sync()).toMatchObject({ read: ['new.md'], gone: ['retries.md'], revision });
  });

  it('downloads no history, nothing outside its folder, and no unchanged file', async () => {
    const big = () => randomBytes(300_000);
    const server = await running(GitServer.start({ ...MANUAL, 'docs/a.pdf': big() }));
    server.commit({ 'docs/a.pdf': big(), 'other/b.pdf': big(), 'docs/c.bin': big() });
    const reader = new SourceReader({ url: server.url, options: { folder: 'docs' } });
    await reader.sync();
    server.commit({ 'docs/retries.md': '# Retries\n\nFive times.\n' });
    expect((await reader.sync()).read).toEqual(['retries.md']);
    expect(Math.floor(server.bytesSent / 300_000)).toBe(1);
    reader.held.delete('a.pdf');
    expect((await reader.sync()).read).toEqual(['a.pdf']);
  });

  it('reads a branch or a tag, also from a server that cannot leave files out', async () => {
    const server = await running(GitServer.start(MANUAL));
    server.git('config', 'uploadpack.allowFilter', 'false');
    server.git('tag', '--annotate', '--message=One', 'v1');
    const tagged = server.git('rev-parse', 'HEAD');
    server.git('branch', 'stable');
    server.commit({ 'later.md': '# Later\n' });
    for (const branch of ['v1', 'stable']) {
      const { read, revision } = await new SourceReader({
        url: server.url,
        options: { branch },
      }).sync();
      expect([read.length, revision]).toEqual([3, tagged]);
    }
  });

  it('links to the published site, and rereads a page when what it includes changes', async () => {
    const server = await running(
      GitServer.start({
        'mkdocs.yml':
          'site_url: https://docs.example.com/w/\nmarkdown_extensions:\n  - pymdownx.snippets\n',
        'docs/limits.md':
          '# Limits\n\n--8<-- "docs/_size.md"\n\n```py\n--8<-- "docs/run.py"\n```\n',
        'docs/run.py': 'run(size=5)\n',
        'docs/_size.md': 'At most 5 MB.\n',
      }),
    );
    const reader = new SourceReader({ url: server.url, options: { folder: 'docs' } });
    expect(await reader.sync()).toMatchObject({
      read: ['limits.md'],
      skipped: ['_size.md INCLUDED', 'run.py UNSUPPORTED_FORMAT'],
    });
    expect(reader.held.get('limits.md')?.url).toBe('https://docs.example.com/w/limits/');
    expect(reader.held.get('limits.md')?.text).toContain('run(size=5)');
    server.commit({ 'docs/_size.md': 'At most 9 MB.\n' });
    await reader.sync();
    expect(reader.held.get('limits.md')?.text).toContain('At most 9 MB.');
    reader.erased = ['_size.md'];
    await reader.sync();
    expect(reader.held.get('limits.md')?.text).not.toContain('9 MB');
  });

  it('follows no link or submodule, and says what it leaves out', async () => {
    const server = await running(GitServer.start(MANUAL));
    symlinkSync(join(server.repository, '.git/config'), join(server.repository, 'link.md'));
    server.commit({
      'big.pdf': 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n',
      'a\\b.md': '# Odd\n',
      'values.yaml': 'replicas: 2\n',
      'api.yaml': 'openapi: 3.1.0\ninfo:\n  title: Widget\n',
      'README.md': '# Widget\n\n![The console](shot.png)\n',
      'shot.png': 'Not read.',
      '.github/hidden.md': '# Hidden\n',
    });
    server.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},vendor`);
    server.git('commit', '--quiet', '--message=Submodule');
    const reader = new SourceReader({ url: server.url, options: { exclude: ['docs/'] } });
    const notes = {
      failed: ['a\\b.md INVALID_DOCUMENT_ID', 'big.pdf STORED_ELSEWHERE'],
      skipped: [
        'link.md NOT_FOLLOWED',
        'shot.png ILLUSTRATION',
        'values.yaml UNSUPPORTED_FORMAT',
        'vendor NOT_FOLLOWED',
      ],
    };
    expect(await reader.sync()).toMatchObject({ read: ['README.md', 'api.yaml'], ...notes });
    expect(await reader.sync()).toMatchObject({ read: [], gone: [], ...notes });
  });

  it('needs a valid token, and repeats none in a failure', async () => {
    const server = await running(GitServer.start(MANUAL));
    server.token = 'first-token';
    const reader = new SourceReader({ url: server.url.replace('//', '//first-token@') });
    expect((await reader.sync()).read).toHaveLength(3);
    server.token = 'second-token';
    expect(await reader.failure()).toBe(
      `SOURCE_ACCESS_DENIED: ${server.url} answered 401. Give the source a token that may read it.`,
    );
  });

  it('sends no token to a server whose certificate it does not trust', async () => {
    const server = await running(GitServer.start(MANUAL));
    const source = { url: (await server.startHttps()).url, credentials: { token: 'hush' } };
    const reader = new SourceReader(source, { allowedNetworks: ['127.0.0.1/32', '::1/128'] });
    expect(await reader.failure()).toMatch(/^SOURCE_UNREACHABLE: .*certificate is not trusted/);
    expect(server.bytesSent).toBe(0);
  });

  it('says what is missing or too large', async () => {
    const server = await running(
      GitServer.start({ ...MANUAL, 'zeros.txt': Buffer.alloc(3e6, '0') }),
    );
    const failure = (options = {}, settings = {}, url = server.url) =>
      new SourceReader({ url, options }, settings).failure();
    expect(await failure({ branch: 'next' })).toMatch(/^SOURCE_NOT_FOUND: .*no such branch/);
    expect(await failure({ folder: 'doc' })).toMatch(/^SOURCE_NOT_FOUND: .*no folder doc /);
    expect(await failure({}, {}, `${server.url}2.git`)).toMatch(/^SOURCE_NOT_FOUND: .*404/);
    expect(await failure({}, { maxDocuments: 3 })).toMatch(/FOOTNOTE_SOURCE_MAX_DOCUMENTS/);
    expect(await failure({}, { maxMebibytes: 1 })).toMatch(/FOOTNOTE_SOURCE_MAX_MEBIBYTES/);
    server.commit({ 'noise.pdf': randomBytes(2e6), 'zeros.txt': null });
    server.git('config', 'uploadpack.allowFilter', 'false');
    expect(await failure({ folder: 'docs' }, { maxMebibytes: 1 })).toMatch(/MAX_MEBIBYTES/);
  });

  it('follows a redirect without the token, and only to an address that is allowed', async () => {
    const server = await running(GitServer.start(MANUAL));
    const closed = await running(WebSite.start({}, '127.0.0.2'));
    const front = await running(WebSite.start());
    const refs = '/info/refs?service=git-upload-pack';
    const reader = new SourceReader({
      url: `${front.origin}/old.git`,
      credentials: { token: 'hush' },
    });
    front.override = answer(301, { location: server.url + refs });
    expect((await reader.sync()).read).toHaveLength(3);
    server.token = 'hush';
    expect(await reader.failure()).toMatch(/^SOURCE_ACCESS_DENIED/);
    front.override = answer(302, { location: `${closed.origin}/a.git${refs}` });
    expect(await reader.failure()).toMatch(REFUSED);
    expect(closed.requests).toEqual([]);
    expect(await new SourceReader({ url: server.url }, { allowedNetworks: [] }).failure()).toMatch(
      REFUSED,
    );
  });

  it('reads over SSH with a deploy key, and notices another host key', async () => {
    const server = await running(GitServer.start(MANUAL));
    const key = server.newKey('deploy');
    const { url } = await server.startSsh(key.public);
    const source = { url, credentials: { sshKey: key.secret } };
    const reader = new SourceReader(source);
    expect((await reader.sync()).read).toHaveLength(3);
    expect(await new SourceReader(source, { allowedNetworks: [] }).failure()).toMatch(REFUSED);
    for (const other of [server.newKey('other'), server.newKey('locked', 'a passphrase')]) {
      const stranger = new SourceReader({ url, credentials: { sshKey: other.secret } });
      expect(await stranger.failure()).toMatch(/^SOURCE_ACCESS_DENIED: .*deploy key/);
    }

    const { hostKey } = await server.startSsh(key.public);
    expect(await reader.failure()).toMatch(/^HOST_KEY_CHANGED/);
    reader.source = { ...source, options: { hostKey } };
    expect(await reader.sync()).toMatchObject({ read: [], gone: [] });
  });
});

describe('an S3 source', () => {
  const s3 = new Seaweed();
  const Bucket = s3.bucket;
  const put = (Key: string, Body: string) => s3.client.putObject({ Bucket, Key, Body });
  const sourceAt = (prefix: string, key = {}) => {
    const { endpoint, region, ...credentials } = s3.settings;
    const url = `s3://${Bucket}/${prefix}`;
    return { url, options: { endpoint, region }, credentials: { ...credentials, ...key } };
  };
  const environment = { ...process.env };

  beforeAll(async () => {
    process.env.AWS_EC2_METADATA_DISABLED = 'true';
    await s3.start();
    for (const key of ['docs/a.md', 'docs/备份 1.txt', 'docs/x.bin', 'docs-old/b.md'])
      await put(key, `# ${key}\n`);
  });
  afterAll(async () => {
    process.env = environment;
    await s3.stop();
  });

  it('follows the objects under its prefix', async () => {
    const reader = new SourceReader(sourceAt('docs'));
    expect(await reader.sync()).toMatchObject({
      read: ['a.md', '备份 1.txt'],
      skipped: ['x.bin UNSUPPORTED_FORMAT'],
    });
    expect(reader.held.get('a.md')).toMatchObject({ text: '# docs/a.md\n', url: null });
    await put('docs/c.md', '# C\n');
    await s3.client.deleteObject({ Bucket, Key: 'docs/a.md' });
    expect(await reader.sync()).toMatchObject({ read: ['c.md'], gone: ['a.md'] });
  });

  it("never uses the server's own key", async () => {
    process.env.AWS_ACCESS_KEY_ID = s3.settings.accessKeyId;
    process.env.AWS_SECRET_ACCESS_KEY = s3.settings.secretAccessKey;
    const keyless = new SourceReader({ ...sourceAt('docs'), credentials: {} });
    expect(await keyless.failure()).toMatch(/^SOURCE_ACCESS_DENIED: .*403/);
    const wrong = new SourceReader(sourceAt('docs', { secretAccessKey: 'expired' }));
    expect(await wrong.failure()).toMatch(/^SOURCE_ACCESS_DENIED/);
  });

  it('is refused at an address that is not allowed', async () => {
    expect(await new SourceReader(sourceAt('docs'), { allowedNetworks: [] }).failure()).toMatch(
      REFUSED,
    );
  });

  it('is not whole when it is empty, or its listing stops early', async () => {
    expect(await new SourceReader(sourceAt('nothing')).failure()).toMatch(/^SOURCE_NOT_FOUND/);
    const broken = await running(WebSite.start());
    const page = '<IsTruncated>true</IsTruncated><Contents><Key>a.md</Key></Contents>';
    broken.override = answer(200, {}, `<ListBucketResult>${page}</ListBucketResult>`);
    const reader = new SourceReader({ url: 's3://docs', options: { endpoint: broken.origin } });
    expect(await reader.failure()).toMatch(/^SOURCE_INCOMPLETE: .*not listed to its end/);
    expect(broken.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  });
});
