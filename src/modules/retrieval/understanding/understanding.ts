import { analyse } from '../analysis/analyser.js';
import { withoutMentions } from '../selection/mentions.js';
import type { Selection } from '../selection/selector.js';

/** What a search looks for. */
export interface Understanding {
  /** The question, without a version or product name that was used as a filter. It is always searched. */
  question: string;
  /** The questions that it follows up, oldest first. They may be on another subject. */
  earlier: string[];
  /** The question in the documents' language and terms, best first. Each stands alone. */
  rewrites: string[];
}

/** Chinese for "and for …?". The English words for it are all stop words. */
const AND_FOR = /那么?|如果是?|对于|的话|[在中里呢]/g;
/** "What is Widget?" has only stop words and a name too. */
const DEFINES = /\b(?:what|who)(?:'s| is| are| does)\b/i;

/** A follow-up that only names another version or product, as "And in v2?" does, repeats a question. */
export function withinSelection(
  asked: Understanding,
  { mentions, settled }: Omit<Selection, 'index'>,
): Understanding {
  const bare = (text: string) => withoutMentions(text, mentions);
  const onlyNames = (text: string) =>
    bare(text) !== text && analyse(bare(text).replace(AND_FOR, ' ')).length === 0;
  const plain = (text: string) => (onlyNames(text) ? text : withoutMentions(text, settled));

  const earlier = asked.earlier.filter((text) => !onlyNames(text));
  const repeated =
    onlyNames(asked.question) && !DEFINES.test(asked.question) ? earlier.pop() : undefined;
  const question = repeated === undefined ? plain(asked.question) : bare(repeated);
  const rewrites = [...new Set(asked.rewrites.map(plain))].filter((text) => text !== question);
  return { question, earlier: earlier.map(plain), rewrites };
}
