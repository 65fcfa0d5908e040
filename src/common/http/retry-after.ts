import type { IncomingHttpHeaders } from 'node:http';

const NUMBER = /^\d+(\.\d+)?$/;

/** OpenAI's `Retry-After-Ms`, or else the seconds or HTTP date of RFC 9110. Undefined for anything else. */
export function retryAfterMs(headers: IncomingHttpHeaders, now: number): number | undefined {
  const { 'retry-after': value = '', 'retry-after-ms': ms } = headers;
  if (NUMBER.test(String(ms))) return Math.ceil(Number(ms));
  if (NUMBER.test(value)) return Math.ceil(Number(value) * 1000);
  // `Date.parse` finds a date in almost anything, and reads the zoneless asctime form as local time.
  if (!/^[a-z]{3,9},? .* \d\d:\d\d:\d\d /i.test(value)) return undefined;
  const date = Date.parse(value.endsWith('GMT') ? value : `${value} GMT`);
  return Number.isNaN(date) ? undefined : Math.max(0, date - now);
}
