import { sha256 } from '../../../common/hashing.js';

const MAX_SLUG_LENGTH = 60;

/**
 * Makes the Markdown page for a curator's answer. Its id ends in a hash of the gap and the text, so
 * another answer never replaces the page and inherits its access list, and a repeated request makes
 * no second page.
 */
export function answerPage(gapId: string, title: string, answer: string) {
  const heading = title.replace(/\s+/g, ' ').trim();
  const text = `# ${heading.replace(/[\\`*_[\]<>&#~{}]/g, '\\$&')}\n\n${answer.trim()}\n`;
  const words =
    heading
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const slug = Array.from(words.join('-')).slice(0, MAX_SLUG_LENGTH).join('');
  const name = [slug, sha256(gapId + text).slice(0, 8)].filter(Boolean).join('-');
  return { documentId: `answers/${name}.md`, text };
}
