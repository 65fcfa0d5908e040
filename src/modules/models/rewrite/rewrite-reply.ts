import { fieldsOf, itemsOf, storableText } from '../../../common/untrusted-json.js';
import { textOf, THOUGHT_END, THOUGHT_START } from '../chat/chat-reply.js';
import { unescapeControlTokens } from '../chat/prompt-data.js';

/** Every rewrite costs a search. */
export const MAX_REWRITES = 3;
export const MAX_REWRITE_LENGTH = 500;

const LIST_MARKER = /^(?:[-*•]\s+|\d[.)]\s+|\d、)/;
const QUOTED = /^(?:"([^"]*)"|“([^”]*)”|`([^`]*)`)$/;
/** A code fence, one of the prompt's tags, or a lead-in such as "Here are the queries:". */
const NO_QUERY = /^```|^<\/?[\w-]+>$|[:：]$/;

/** The queries in a completion. An empty reply has none, and one that cannot be used gives null. */
export function parseRewrites(completion: unknown): string[] | null {
  const { message, finish_reason: ending } = fieldsOf(itemsOf(fieldsOf(completion).choices)[0]);
  if (!message) return null;
  const said =
    storableText(textOf(fieldsOf(message).content))
      .split(THOUGHT_END)
      .at(-1) ?? '';
  if (THOUGHT_START.test(said)) return null;
  const isCut = ending === 'length';
  if (!said.trim()) return isCut ? null : [];

  const queries = unescapeControlTokens(said)
    .split('\n')
    .slice(0, isCut ? -1 : undefined)
    .map((line) => line.trim().replace(LIST_MARKER, '').replace(QUOTED, '$1$2$3'))
    .filter((line) => line.length <= MAX_REWRITE_LENGTH)
    .filter((line) => /[\p{L}\p{N}]/u.test(line) && !NO_QUERY.test(line));
  return queries.length > 0 ? [...new Set(queries)].slice(0, MAX_REWRITES) : null;
}
