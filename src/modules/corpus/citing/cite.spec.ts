import { cite } from './cite.js';

const COMMIT = 'c'.repeat(40);
const text = '# Retries\n\nA job is tried\nthree times.\n';
const structure = {
  sections: [{ headings: ['Retries'], anchor: 'retries' }],
  blocks: [{ start: 11, end: 38, section: 0 }],
  chunks: [],
};

it.each([
  [`https://example.com/a/b/blob/${COMMIT}/r.md?plain=1`, 38, '#L3-L4'],
  [`https://example.com/a/b/blob/${COMMIT}/r.md?plain=1`, 16, '#L3'],
  [`https://example.com/a/b/-/blob/${COMMIT}/r.md?plain=1`, 38, '#L3-4'],
  [`https://example.com/a/b/blob/${COMMIT}/r.md`, 38, '#retries'],
])('links %s, up to offset %d, with %s', (url, end, fragment) => {
  expect(cite({ text, url, ...structure }, { start: 11, end }).url).toBe(url + fragment);
});
