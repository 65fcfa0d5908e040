import { sha256 } from '../../../common/hashing.js';
import { inContext } from '../../retrieval/index.js';
import type { TaskRequest } from '../../tasks/index.js';

/** The same for wordings that differ only in letter case, spacing or closing punctuation. */
export function wordingKey(text: string): string {
  const words = text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
  return sha256(words.replace(/(?<![?!.。 ])[?!.。 ]+$/, '')).slice(0, 32);
}

/** A follow-up such as "And on Windows?" is known by the questions before it too. */
export function wholeQuestion({ question, earlier }: Pick<TaskRequest, 'question' | 'earlier'>) {
  return inContext(question, earlier ?? []) ?? question;
}
