/** RFC 9110: seconds, or an HTTP date. Undefined when the header is absent or is neither. */
export function retryAfterMs(header: string | null, now: number): number | undefined {
  const value = header?.trim() ?? '';
  if (/^\d+(\.\d+)?$/.test(value)) return Math.ceil(Number(value) * 1000);
  // `Date.parse` finds a date in almost anything, and reads the zoneless asctime form as local time.
  if (!/^[a-z]{3,9},? .* \d\d:\d\d:\d\d /i.test(value)) return undefined;
  const date = Date.parse(value.endsWith('GMT') ? value : `${value} GMT`);
  return Number.isNaN(date) ? undefined : Math.max(0, date - now);
}
