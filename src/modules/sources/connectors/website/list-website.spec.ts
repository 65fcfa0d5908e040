import { randomUUID } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { SourceReader } from '../../../../../test/support/source-reader.js';
import { answer, htmlPage, sitemapOf, WebSite } from '../../../../../test/support/web-site.js';

const HTML = { 'content-type': 'text/html' };
const LOGIN = '<title>Welcome</title><form><input name="user"><input type="password"></form>';
const sites = [];

async function serve(files, host) {
  sites.push(await WebSite.start(files, host));
  return sites.at(-1);
}

/** Three pages that link to each other, read once. */
async function synced(request = {}) {
  const site = await serve({
    '/docs/': htmlPage('Home', ['a/', 'b.html']),
    '/docs/a/': htmlPage('A', ['../']),
    '/docs/b.html': htmlPage('B'),
  });
  const reader = new SourceReader({ url: `${site.origin}/docs/`, ...request });
  await reader.sync();
  site.takeServed();
  return { site, reader };
}

afterEach(() => {
  for (const site of sites.splice(0)) site.stop();
});

describe('finding pages', () => {
  it('follows links within the path, and asks for nothing else', async () => {
    const links = [
      'a',
      '/blog/',
      '/docs-old/',
      '..%2Fblog/',
      'logo.png',
      'b/?utm_source=x',
      'c?day=2',
    ];
    const site = await serve({
      '/docs/': htmlPage('Home', [
        ...links,
        'index.html#top',
        'dead/',
        'mailto:a@example.com',
        'n.md',
      ]),
      '/docs/index.html': htmlPage('Home'),
      '/docs/a/': htmlPage('A', ['../%E5%A4%87%E4%BB%BD/']),
      '/docs/b/': answer(200, { ...HTML, 'content-encoding': 'gzip' }, gzipSync(htmlPage('B'))),
      '/docs/%E5%A4%87%E4%BB%BD/': htmlPage('备份'),
      '/docs/n.md': '# Notes',
      '/blog/': htmlPage('Blog'),
    });
    const reader = new SourceReader({ url: `${site.origin}/docs` });
    const { read } = await reader.sync();
    expect(read).toEqual(['a/index.html', 'b/index.html', 'index.html', 'n.md', '备份/index.html']);
    expect(reader.held.get('a/index.html').url).toBe(`${site.origin}/docs/a/`);
    expect(reader.held.get('b/index.html').text).toBe(htmlPage('B'));
    expect(site.requests.filter(({ path }) => /blog|old|logo|day/.test(path))).toEqual([]);
  });

  it('reads the sitemaps that robots.txt names, and keeps its rules', async () => {
    const site = await serve({ '/docs/lone/': htmlPage('Lone'), '/docs/secret/': htmlPage('S') });
    const at = (path) => site.origin + path;
    const rules = 'User-agent: *\nDisallow: /\n\nUser-agent: footnote\nDisallow: /docs/secret';
    site.files.set('/robots.txt', `${rules}\nSitemap: ${at('/maps.xml')}`);
    site.files.set(
      '/maps.xml',
      `<sitemapindex><sitemap><loc>${at('/1.xml.gz')}</loc></sitemap></sitemapindex>`,
    );
    site.files.set(
      '/1.xml.gz',
      gzipSync(sitemapOf(['/docs/lone/', '/docs/secret/', '/x/'].map(at))),
    );
    expect(await new SourceReader({ url: at('/docs/') }).sync()).toMatchObject({
      read: ['lone/index.html'],
      skipped: ['secret/index.html FORBIDDEN_BY_ROBOTS'],
    });
    expect(site.takeServed()).toEqual(['/1.xml.gz', '/docs/lone/', '/maps.xml', '/robots.txt']);
    expect(await new SourceReader({ url: at('/blog/') }).failure()).toMatch(/^SOURCE_NOT_FOUND/);
    expect(await new SourceReader({ url: at('/docs/secret/') }).failure()).toMatch(/robots\.txt/);
  });

  it('reads llms.txt, and prefers a page to its copy in Markdown', async () => {
    const site = await serve({
      '/': htmlPage('Home', ['a/']),
      '/a/': htmlPage('A'),
      '/a.md': '# A',
      '/b.md': '# B',
      '/llms.txt': '# Manual\n\n## Docs\n\n- [A](a.md): the first\n- [B](/b.md)',
    });
    const read = async (path) => (await new SourceReader({ url: site.origin + path }).sync()).read;
    expect(await read('/')).toEqual(['a/index.html', 'b.md', 'index.html']);
    expect(await read('/llms.txt')).toEqual(['a.md', 'b.md']);
  });

  it('takes a page once, at its canonical URL, unless that would lose it', async () => {
    const naming = (title, url) => htmlPage(title, [], `<link rel="canonical" href="${url}">`);
    const site = await serve({
      '/': htmlPage('Home', ['print/', 'staged/', 'dead/', 'theme/', 'x/', 'y/', 'old/']),
      '/print/': naming('A for print', '/a/'),
      '/a/': naming('A', '/a/'),
      '/staged/': naming('Staged', 'https://docs.example.com/staged/'),
      '/dead/': naming('Dead', '/nowhere/'),
      '/theme/': naming('Theme', '/'),
      '/x/': naming('X', '/y/'),
      '/y/': naming('Y', '/x/'),
      '/old/': '<meta http-equiv="refresh" content="0; url=../a/">',
    });
    const { read } = await new SourceReader({ url: site.origin }).sync();
    const folders = ['a/', 'dead/', '', 'staged/', 'theme/', 'x/', 'y/'];
    expect(read).toEqual(folders.map((folder) => `${folder}index.html`));
  });

  it('says that a site needs JavaScript', async () => {
    const shell =
      '<div id="app">Loading…</div><noscript>Turn it on.</noscript><script src="a.js"></script>';
    const reader = new SourceReader({ url: (await serve({ '/': shell })).origin });
    expect(await reader.failure()).toMatch(/^SOURCE_NEEDS_JAVASCRIPT: .* needs JavaScript/);
  });

  it('leaves out what is excluded, and finds it once it no longer is', async () => {
    const { site, reader } = await synced({ options: { exclude: ['a/'] } });
    expect([...reader.held.keys()].sort()).toEqual(['b.html', 'index.html']);
    reader.source = { url: `${site.origin}/docs/` };
    expect((await reader.sync()).read).toEqual(['a/index.html']);
  });
});

describe('a later sync', () => {
  it('downloads only the pages that changed', async () => {
    const { site, reader } = await synced();
    site.files.set('/docs/b.html', htmlPage('B, revised', ['c/']));
    site.files.set('/docs/c/', htmlPage('C'));
    expect(await reader.sync()).toMatchObject({ read: ['b.html', 'c/index.html'], gone: [] });
    expect(site.takeServed()).toEqual(['/docs/b.html', '/docs/c/']);
  });

  it('sees no change in a page whose scripts and menu alone are new', async () => {
    const { site, reader } = await synced();
    site.files.set('/docs/b.html', htmlPage('B', ['a/'], '<script src="main.2f9c.js"></script>'));
    expect((await reader.sync()).read).toEqual([]);
  });

  it('fetches an unchanged page that the scope has lost', async () => {
    const { reader } = await synced();
    reader.held.delete('b.html');
    await reader.sync();
    expect(reader.held.get('b.html').text).toBe(htmlPage('B'));
  });

  it.each([404, 410])(
    'takes %d to mean gone, and finds the page when it is back',
    async (status) => {
      const { site, reader } = await synced();
      site.files.set('/docs/b.html', answer(status));
      expect((await reader.sync()).gone).toEqual(['b.html']);
      await reader.sync();
      site.files.set('/docs/b.html', htmlPage('B'));
      expect((await reader.sync()).read).toEqual(['b.html']);
    },
  );

  it('keeps a page that is no longer linked, or is diverted for now', async () => {
    const { site, reader } = await synced();
    site.files.set('/docs/', htmlPage('Home'));
    site.files.set('/docs/b.html', answer(302, { location: '/status' }));
    for (let sync = 0; sync < 2; sync++) {
      expect(await reader.sync()).toMatchObject({ gone: [], failed: ['b.html REDIRECTED'] });
    }
    site.files.set('/docs/b.html', answer(301, { location: 'a/' }));
    expect(await reader.sync()).toMatchObject({ gone: ['b.html'], failed: [] });
  });

  it.each([
    [
      '/docs/b.html',
      answer(503, { 'retry-after': '0' }),
      /^SOURCE_UNREACHABLE: .*b\.html answered 503/,
    ],
    ['/docs/b.html', answer(429, { 'retry-after': '3600' }), /asked for a pause of 3600 s/],
    ['/docs/b.html', answer(403), /^SOURCE_ACCESS_DENIED: .*b\.html answered 403/],
    ['/docs/b.html', answer(400), /^SOURCE_INCOMPLETE: .*answered 400/],
    ['/docs/b.html', answer(200, HTML, ''), /^SOURCE_INCOMPLETE: .*empty page/],
    ['/docs/b.html', LOGIN, /^SOURCE_ACCESS_DENIED: .*login page/],
    ['/docs/b.html', answer(302, { location: '/sso?state=hush' }), /b\.html leads to a login page/],
    ['/docs/b.html', answer(301, { location: 'b.html' }), /redirects without end/],
    ['/docs/', answer(302, { location: '/welcome' }), /^SOURCE_INCOMPLETE: .*redirects to/],
    ['/robots.txt', answer(500, { 'retry-after': '0' }), /^SOURCE_UNREACHABLE/],
    ['/sitemap.xml', sitemapOf(['http://a.test/']).slice(0, -12), /sitemap\.xml is cut short/],
    ['/sitemap.xml', '<urlset><url><loc>a</url></urlset>', /not well-formed/],
  ])('fails after fault %# at %s', async (path, content, expected) => {
    const { site, reader } = await synced();
    site.files.set(path, content);
    expect(await reader.failure()).toMatch(expected);
  });

  it.each([
    [answer(200, HTML, htmlPage('Back soon')), /as in an outage/],
    [answer(404), /^SOURCE_NOT_FOUND/],
    [answer(200, HTML, LOGIN), /^SOURCE_ACCESS_DENIED/],
  ])('fails when every page gives answer %#', async (override, expected) => {
    const { site, reader } = await synced();
    site.override = override;
    expect(await reader.failure()).toMatch(expected);
  });

  it('comes back when Retry-After says so', async () => {
    const { site, reader } = await synced();
    site.files.set('/docs/b.html', (response) => {
      response.writeHead(429, { 'retry-after': '0' }).end();
      site.files.set('/docs/b.html', htmlPage('B, revised'));
    });
    expect((await reader.sync()).read).toEqual(['b.html']);
  });
});

describe('a notice in the place of every page', () => {
  const token = () => randomUUID().replace(/[\d-]/g, '');

  it.each(
    [
      [(url) => `<title>Sign in</title><a href="/sso?next=${url}">Continue</a>`, /login page/],
      [(url) => `<title>Acme</title><p>Members only.</p><a href="/?to=${url}">Go</a>`, /outage/],
      [() => `<title>Maintenance</title><p>Back soon. Request ${token()}</p>`, /outage/],
      [(url) => `<title>${url} is down</title><p>${url} is away. Id ${randomUUID()}</p>`, /outage/],
      [() => `Back soon. Request ${randomUUID()}`, /outage/, 'text/plain'],
    ].map(([page, expected, type = 'text/html']) => [page, expected, type]),
  )('fails the sync, though copy %# differs at each URL', async (page, expected, type) => {
    const { site, reader } = await synced();
    for (const path of site.files.keys()) {
      site.files.set(path, answer(200, { 'content-type': type }, page(path)));
    }
    expect(await reader.failure()).toMatch(expected);
  });

  it('is not seen in a new theme that gives every page one title', async () => {
    const { site, reader } = await synced();
    for (const [at, path] of [...site.files.keys()].entries()) {
      site.files.set(
        path,
        `<title>Manual</title><p>${'Valves open slowly. '.repeat(1 + 9 * at)}</p>`,
      );
    }
    expect((await reader.sync()).read).toHaveLength(3);
  });
});

describe('a page that cannot be read', () => {
  const BROKEN = answer(500, { 'retry-after': '0' });

  it.each(
    [
      answer(403),
      answer(400),
      BROKEN,
      LOGIN,
      answer(302, { location: '/sso' }),
      answer(301, { location: 'c.html' }),
    ].map((it) => [it]),
  )('is reported if it was never stored, and stops no other: fault %#', async (fault) => {
    const { site, reader } = await synced();
    site.files.set('/docs/', htmlPage('Home, revised', ['c.html']));
    site.files.set('/docs/b.html', answer(404));
    site.files.set('/docs/c.html', fault);
    const failed = ['c.html PAGE_UNREADABLE'];
    expect(await reader.sync()).toMatchObject({ read: ['index.html'], gone: ['b.html'], failed });
    expect(await reader.sync()).toMatchObject({ read: [], gone: [], failed });
    site.files.set('/docs/c.html', htmlPage('C'));
    expect(await reader.sync()).toMatchObject({ read: ['c.html'], failed: [] });
  });

  it('fails the sync if a stored page has moved there', async () => {
    const { site, reader } = await synced();
    site.files.set('/docs/b.html', answer(301, { location: 'c.html' }));
    site.files.set('/docs/c.html', BROKEN);
    expect(await reader.failure()).toMatch(/c\.html answered 500/);
  });

  it('fails the sync if it may hide a stored page', async () => {
    const { reader } = await synced();
    const moved = await serve({
      '/': htmlPage('Home', ['a/', 'all/']),
      '/a/': htmlPage('A'),
      '/all/': BROKEN,
    });
    reader.source = { url: moved.origin };
    expect(await reader.failure()).toMatch(/all\/ answered 500/);
  });

  it('fails a first sync if the whole site has gone down, or no page is left', async () => {
    const site = await serve({ '/': htmlPage('Home', ['a/']), '/b/': answer(403) });
    site.files.set('/b/sitemap.xml', sitemapOf([`${site.origin}/b/`]));
    const failure = (path) => new SourceReader({ url: site.origin + path }).failure();
    expect(await failure('/b/sitemap.xml')).toMatch(/^SOURCE_ACCESS_DENIED/);
    site.files.set('/a/', (response) => (site.override = BROKEN)(response));
    expect(await failure('/')).toMatch(/^SOURCE_UNREACHABLE/);
  });

  it.each([
    ['b.html', answer(200, HTML, '<div id="app"></div><script></script>'), 'NEEDS_JAVASCRIPT'],
    ['notes/index.md', answer(302, { location: '/status' }), 'REDIRECTED'],
  ])('stays as %s for as long as it fails', async (path, fault, code) => {
    const { site, reader } = await synced();
    site.files.set('/docs/', htmlPage('Home', ['notes']));
    site.files.set('/docs/notes', answer(200, { 'content-type': 'text/markdown' }, '# Notes'));
    await reader.sync();
    site.files.set(`/docs/${path.replace('/index.md', '')}`, fault);
    for (let sync = 0; sync < 3; sync++) {
      expect(await reader.sync()).toMatchObject({ gone: [], failed: [`${path} ${code}`] });
    }
  });
});

describe('a login', () => {
  it('is sent to its own origin, and never to another', async () => {
    const other = await serve({ '/': htmlPage('Moved') });
    const site = await serve({ '/': answer(301, { location: other.origin }) });
    const credentials = { headers: ['Cookie: a=1', 'Cookie: b=2'], token: 'hush' };
    const reader = new SourceReader({ url: site.origin, credentials });
    expect((await reader.sync()).read).toEqual(['index.html']);
    const sent = ({ requests }) =>
      new Set(requests.map(({ headers }) => `${headers.cookie} ${headers.authorization}`));
    expect(sent(site)).toEqual(new Set(['a=1; b=2 Bearer hush']));
    expect(sent(other)).toEqual(new Set(['undefined undefined']));
  });

  it('is not seen in pages about logins', async () => {
    const site = await serve({
      '/': htmlPage('Home', ['auth', 'field/', 'wiki/']),
      '/auth': answer(302, { location: '/auth/' }),
      '/auth/': htmlPage('Signing in'),
      '/field/': '<h1>Field</h1><input type="password"><pre>&lt;Field secret&gt;</pre>',
      '/wiki/': '<aside><input type="password"></aside><p>A short page.</p>',
    });
    const reader = new SourceReader({ url: site.origin });
    expect((await reader.sync()).read).toHaveLength(4);
    expect(await reader.sync()).toMatchObject({ read: [], gone: [], failed: [] });
  });

  it('follows no logout link, and accepts a link to the login page', async () => {
    const site = await serve({ '/': htmlPage('Home', ['logout', 'login']), '/login': LOGIN });
    const reader = new SourceReader({
      url: site.origin,
      credentials: { headers: ['Cookie: a=1'] },
    });
    expect((await reader.sync()).read).toEqual(['index.html']);
    expect(site.requests.map(({ path }) => path)).not.toContain('/logout');
  });
});

describe('the guard and the limits', () => {
  it('refuses a loopback server, by number or by name, unless its network is allowed', async () => {
    const site = await serve({ '/': htmlPage('Home') });
    for (const url of [site.origin, site.origin.replace('127.0.0.1', 'localhost')]) {
      const failure = await new SourceReader({ url }, { allowedNetworks: [] }).failure();
      expect(failure).toMatch(/^ADDRESS_REFUSED: .*FOOTNOTE_SOURCE_ALLOWED_NETWORKS/);
    }
    expect(site.requests).toEqual([]);
  });

  it('checks the address again after a redirect', async () => {
    const closed = await serve({ '/': htmlPage('Private') }, '127.0.0.2');
    const site = await serve({ '/': answer(302, { location: closed.origin }) });
    expect(await new SourceReader({ url: site.origin }).failure()).toMatch(/^ADDRESS_REFUSED/);
    expect(closed.requests).toEqual([]);
  });

  it('stops crawling an endless site', async () => {
    const site = await serve({});
    site.override = (response, { url }) => response.writeHead(200, HTML).end(htmlPage(url, ['n/']));
    const { read, skipped } = await new SourceReader({ url: site.origin }).sync();
    expect([read.length, skipped]).toEqual([51, [`${'n/'.repeat(51)}index.html TOO_DEEP`]]);
    const few = new SourceReader({ url: site.origin }, { maxDocuments: 5 });
    expect(await few.failure()).toMatch(/^SOURCE_TOO_LARGE: .*FOOTNOTE_SOURCE_MAX_DOCUMENTS/);
  });

  it('counts bytes as they are once unpacked', async () => {
    const packed = gzipSync(Buffer.alloc(2 * 1024 * 1024, 'a'));
    const site = await serve({ '/': answer(200, { ...HTML, 'content-encoding': 'gzip' }, packed) });
    const reader = new SourceReader({ url: site.origin }, { maxMebibytes: 1 });
    expect(await reader.failure()).toMatch(/^SOURCE_TOO_LARGE: .*FOOTNOTE_SOURCE_MAX_MEBIBYTES/);
  });

  it('stops at its time limit, and when it is told to', async () => {
    const stopper = new AbortController();
    const site = await serve({ '/': () => stopper.abort('told') });
    await expect(new SourceReader({ url: site.origin }).sync(stopper.signal)).rejects.toBe('told');
    const hurried = new SourceReader({ url: site.origin }, { maxSeconds: 0.01 });
    expect(await hurried.failure()).toMatch(/^SOURCE_TOO_LARGE: .*FOOTNOTE_SOURCE_MAX_SECONDS/);
  });
});
