import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../src/common/hashing.js';

const FENCED_CODE = /^\s*```[^]*?^\s*```/gm;
const HEADING = /^#{1,6} +(.{2,200})$/gm;

/**
 * A different question for each heading of the Markdown pages in `folder`. They are ordered by
 * their hashes, so that neighbours are not about the same page and every run has the same order.
 */
export function headingQuestions(folder: string): string[] {
  const questions = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.mdx?$/.test(path))
    .flatMap((path) => {
      const text = readFileSync(join(folder, path), 'utf8').replace(FENCED_CODE, '');
      const [title, ...headings] = [...text.matchAll(HEADING)].map(([, name]) => name?.trim());
      return headings.map((heading) => `What does ${title} say about ${heading}?`);
    });
  return [...new Set(questions)]
    .map((question) => ({ question, hash: sha256(question) }))
    .sort((a, b) => (a.hash < b.hash ? -1 : 1))
    .map(({ question }) => question);
}
