import { sha256 } from '../../../common/hashing.js';
import { inContext } from '../../retrieval/index.js';
import type { TaskRequest } from '../../tasks/index.js';

/** Hashes a question, ignoring letter case, spacing and closing punctuation. */
export function wordingKey(text: string): string {
  const words = text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
  return sha256(words.replace(/(?<![?!.。 ])[?!.。 ]+$/, '')).slice(0, 32);
}

/**
 * Returns a question's text, with the earlier questions that a follow-up such as "And on Windows?"
 * depends on.
 */
export function wholeQuestion({ question, earlier }: Pick<TaskRequest, 'question' | 'earlier'>) {
  return inContext(question, earlier ?? []) ?? question;
}
