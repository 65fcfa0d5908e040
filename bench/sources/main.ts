// npm run bench:sources [-- PAGES]
import { accepted, Deployment, eventually } from '../../test/support/index.js';
import { htmlPage, sitemapOf, WebSite } from '../../test/support/web-site.js';
import { millisecondsFor, rounded } from '../figures.js';

const PAGES = Number(process.argv[2] ?? 5000);
const CHANGED = 10;

const paths = Array.from({ length: PAGES }, (_, page) => `/docs/page-${page}/`);
const website = await WebSite.start(
  Object.fromEntries(paths.map((path) => [path, htmlPage(path)])),
);
website.files.set('/sitemap.xml', sitemapOf(paths.map((path) => website.origin + path)));
const site = await Deployment.start({ env: { FOOTNOTE_SOURCE_ALLOWED_NETWORKS: '127.0.0.1/32' } });

/** `start` queues a sync, and returns its source. */
async function measure(start: () => Promise<{ sourceId: string }>) {
  const before = await parsed();
  let counts = { added: 0, changed: 0 };
  const milliseconds = await millisecondsFor(async () => {
    const { sourceId } = await start();
    const ended = async () => {
      const { activeSync, lastSync } = accepted(await site.api.get(`/v1/sources/${sourceId}`));
      if (activeSync) throw new Error('The sync has not ended.');
      return lastSync;
    };
    const sync = await eventually(ended, { timeoutMs: 900_000, intervalMs: 100 });
    if (sync.error) throw new Error(sync.error.message);
    counts = sync.counts;
  });
  return {
    requests: website.requests.length,
    'pages downloaded': website.takeServed().filter((path) => path.startsWith('/docs/')).length,
    'versions stored': (await parsed()) - before,
    'added or changed': counts.added + counts.changed,
    seconds: rounded(milliseconds / 1000),
  };
}

async function parsed(): Promise<number> {
  const [row] = await site.sql('SELECT count(*) FROM document_versions');
  return Number(row.count);
}

try {
  const url = `${website.origin}/docs/`;
  let sourceId = '';
  const first = await measure(async () => {
    ({ sourceId } = accepted(await site.api.post('/v1/sources', { scope: 'bench', url })));
    return { sourceId };
  });
  for (const path of paths.slice(0, CHANGED)) website.files.set(path, htmlPage(`${path}, revised`));
  const later = await measure(async () =>
    accepted(await site.api.post(`/v1/sources/${sourceId}/syncs`, {})),
  );
  console.table({ 'first sync': first, [`${CHANGED} changed`]: later });
  console.log(
    `The second sync took ${rounded(later.seconds / first.seconds)} of the first's time.`,
  );
} finally {
  website.stop();
  await site.stop();
}
