import { locale } from '../language';

const FORMAT = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'short' });

export function timeOf(at: string): string {
  return FORMAT.format(new Date(at));
}

export function Time({ at }: { at: string }) {
  return <time dateTime={at}>{timeOf(at)}</time>;
}
