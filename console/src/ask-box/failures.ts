import { FootnoteError } from '../../../src/client/index.js';
import type { Texts } from './texts';

/** The text that a reader sees for a failure. Its code is logged, for the site's owner. */
export function describeAskFailure(error: unknown, t: Texts): { text: string; mayRetry: boolean } {
  console.warn('Footnote:', error);
  if (!(error instanceof FootnoteError)) return { text: t.unreachable, mayRetry: true };
  const { code, status, retryAfterMs = 0, transient } = error;
  if (code === 'WIDGET_BUDGET_SPENT') return { text: t.budgetSpent, mayRetry: false };
  if (status === 429) return { text: t.tooMany(fromNow(retryAfterMs, t)), mayRetry: true };
  if (status === 403 || code === 'UNSUPPORTED_CORPUS_SCOPE')
    return { text: t.unavailable, mayRetry: false };
  return { text: transient ? t.unreachable : t.failed, mayRetry: true };
}

function fromNow(ms: number, { tag }: Texts): string {
  const minutes = Math.max(1, Math.ceil(ms / 60_000));
  const words = new Intl.RelativeTimeFormat(tag);
  return minutes < 60
    ? words.format(minutes, 'minute')
    : words.format(Math.ceil(minutes / 60), 'hour');
}
