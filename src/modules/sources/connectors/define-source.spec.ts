import fc from 'fast-check';
import { defineSource, InvalidSource } from './define-source.js';
import { fileUrl } from './git/git-url.js';

const sshKey = '-----BEGIN OPENSSH PRIVATE KEY-----\nnone';

describe('defineSource', () => {
  it.each([
    ['https://docs.example.com/guide/#top', 'website', 'https://docs.example.com/guide/', {}],
    ['https://github.com/acme/manual', 'git', 'https://github.com/acme/manual', {}],
    ['git+https://git.example.com/manual', 'git', 'https://git.example.com/manual', {}],
    [
      'https://github.com/acme/manual/tree/v2/docs/en',
      'git',
      'https://github.com/acme/manual.git',
      { branch: 'v2', folder: 'docs/en' },
    ],
    [
      'https://git.example.com/a/b/c/-/tree/main?ref_type=heads',
      'git',
      'https://git.example.com/a/b/c.git',
      { branch: 'main' },
    ],
    ['s3://manuals/a b%20c', 's3', 's3://manuals/a b%20c/', {}],
  ])('reads %s', (written, kind, url, options) => {
    const source = defineSource({ url: written });
    expect(source).toEqual({ kind, url, options, credentials: {} });
    expect(defineSource(source)).toEqual(source);
  });

  it.each([
    ['git@github.com:acme/manual.git', 'ssh://git@github.com/acme/manual.git'],
    ['git@git.example.com:manual.git', 'ssh://git@git.example.com/~/manual.git'],
    ['git@git.example.com:/srv/manual.git', 'ssh://git@git.example.com/srv/manual.git'],
  ])('reads %s', (written, url) => {
    expect(defineSource({ url: written, credentials: { sshKey } })).toMatchObject({
      kind: 'git',
      url,
    });
  });

  it('moves a password out of the URL', () => {
    expect(defineSource({ url: 'https://ci:p%40ss@example.com/a.git' })).toMatchObject({
      url: 'https://example.com/a.git',
      credentials: { username: 'ci', token: 'p@ss' },
    });
  });

  it.each([
    [{ url: 'file:///srv/manual.git' }, /A source is a website/],
    [{ url: 'file://host/srv/manual.git', kind: 'git' }, /A source is a website/],
    [{ url: '/srv/manual.git' }, /A source is a website/],
    [{ url: 'ext::program' }, /A source is a website/],
    [{ url: 'git://example.com/a.git' }, /A source is a website/],
    [{ url: 'ssh://-option/a.git', credentials: { sshKey } }, /A source is a website/],
    [{ url: 'git@example.com:a.git' }, /needs a deploy key/],
    [{ url: 'https://example.com/a.git', options: { branch: '--option' } }, /^branch must/],
    [{ url: 'https://example.com/a.git', options: { branch: 'a:b' } }, /^branch must/],
    [{ url: 'https://example.com/a.git', options: { folder: 'docs/../..' } }, /^folder must/],
    [{ url: 'https://example.com/', options: { region: 'x' } }, /A website takes no region/],
    [{ url: 'https://example.com/', credentials: { headers: ['Host: other'] } }, /^headers must/],
    [{ url: 'https://example.com/', credentials: { headers: ['A: 1\r\nB: 2'] } }, /^headers must/],
    [{ url: 's3://manuals', options: { region: 'a.example.com/' } }, /^region must/],
    [{ url: 's3://manuals', credentials: { accessKeyId: 'a' } }, /both accessKeyId and/],
  ])('refuses %j', (request, message) => {
    expect(() => defineSource(request)).toThrow(message);
  });

  it('refuses any other text as a source, and never crashes on it', () => {
    const start = fc.constantFrom(
      '',
      'https://',
      'git@',
      'ssh://',
      's3://',
      'https://github.com/a/',
    );
    const faultOf = (url) => {
      try {
        defineSource({ url });
        return undefined;
      } catch (error) {
        return error instanceof InvalidSource ? undefined : error;
      }
    };
    const holds = (head, rest) => expect(faultOf(head + rest)).toBeUndefined();
    fc.assert(fc.property(start, fc.string(), holds), { seed: 20, numRuns: 500 });
  });
});

it.each([
  ['ssh://git@github.com/a/b.git', 'https://github.com/a/b/blob/c0/d%20e.md?plain=1'],
  [
    'ssh://git@gitlab.example.com:2222/~/a/b.git',
    'https://gitlab.example.com/a/b/-/blob/c0/d%20e.md?plain=1',
  ],
  ['https://codeberg.org/a/b', 'https://codeberg.org/a/b/src/commit/c0/d%20e.md?display=source'],
])('links to a file of %s', (remote, url) => {
  expect(fileUrl(remote, 'c0', 'd e.md', true)).toBe(url);
});
