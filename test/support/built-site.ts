import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { FolderScan } from '../../src/cli/ingest/folder-scan.js';
import { parseDocument } from '../../src/modules/parsing/parse-document.js';
import { rendered } from '../../src/modules/parsing/rendering.js';
import { pageUrl } from '../../src/modules/parsing/sites/page-url.js';

export const SITE_URL = 'https://docs.example.com/manual/';

/** A word of this shape stands in each section and each included part. */
const MARKER = /\bzq\w+/g;

/**
 * Compares what Footnote reads of a site's source with what its generator built from it: the page
 * at each link has the same markers, and each anchor is just before those of its section.
 */
export async function compareWithBuilt(source: string, built: string) {
  const scan = new FolderScan(source, { exclude: ['/built', 'node_modules'] });
  await scan.assemble({});
  const faults = [...scan.warnings];
  const unlinked: string[] = [];
  const unanchored: string[] = [];
  let anchors = 0;
  for (const [documentId, { address, content }] of scan.files) {
    const url = pageUrl('', documentId, address);
    if (!url || !content) {
      unlinked.push(documentId);
      continue;
    }
    const html = pageAt(built, url);
    const document = await parseDocument({ documentId, bytes: content });
    const markers = document.blocks.flatMap((block) =>
      (rendered(document, block).match(MARKER) ?? []).map((word) => ({
        word,
        section: block.section,
      })),
    );
    const [read, shown] = [markers.map(({ word }) => word), html?.match(MARKER) ?? []].map(String);
    faults.push(...(document.warnings ?? []));
    if (html === undefined) faults.push(`${documentId}: ${url} was not built`);
    else if (read !== shown) faults.push(`${documentId} has ${read}, and its page ${shown}`);
    for (const [at, { word, section }] of markers.entries()) {
      const { anchor, headings = [] } = document.sections[section] ?? {};
      const before = markers[at - 1];
      if (!html || before?.section === section || section === 0) continue;
      const lead = html.slice(before ? html.indexOf(before.word) : 0, html.indexOf(word));
      const ids = Array.from(lead.matchAll(/ id="?([^"\s>]+)/g), ([, id]) => id);
      if (!anchor) unanchored.push(String(headings.at(-1)));
      else if (ids.includes(anchor)) anchors++;
      else faults.push(`${documentId}: #${anchor} is not among ${String(ids.slice(-3))}`);
    }
  }
  return { faults, anchors, unlinked: unlinked.sort(), unanchored: [...new Set(unanchored)] };
}

/** The body of the file that a static server would give. */
function pageAt(built: string, url: string): string | undefined {
  const path = join(built, decodeURIComponent(url.slice(SITE_URL.length)));
  const file = [path, join(path, 'index.html')].find(
    (it) => existsSync(it) && statSync(it).isFile(),
  );
  return url.startsWith(SITE_URL) && file
    ? readFileSync(file, 'utf8').replace(/^[^]*?<body/, '')
    : undefined;
}
