const FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function timeOf(at: string): string {
  return FORMAT.format(new Date(at));
}

export function Time({ at }: { at: string }) {
  return <time dateTime={at}>{timeOf(at)}</time>;
}
