import { locale } from '../language';

export function integer(number: number): string {
  return number.toLocaleString(locale);
}

/** For English texts, of a noun whose plural adds an s. */
export function count(number: number, noun: string): string {
  return `${integer(number)} ${noun}${number === 1 ? '' : 's'}`;
}

/** Browsers pick glyphs, line breaks and a voice by language, and documents do not state theirs. */
export function languageOf(text: string): string | undefined {
  if (/[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(text)) return 'ja';
  return /\p{sc=Han}/u.test(text) ? 'zh' : undefined;
}

const ROUNDED = {
  maximumSignificantDigits: 2,
  roundingPriority: 'morePrecision',
  maximumFractionDigits: 0,
} as const;

export function figure(number: number): string {
  return number.toLocaleString(locale, ROUNDED);
}

export function percent(share: number): string {
  return share.toLocaleString(locale, { style: 'percent', maximumFractionDigits: 2 });
}

export function duration(ms: number | null): string {
  if (ms === null) return '–';
  const [value, unit] = ms < 1000 ? [ms, 'millisecond'] : [ms / 1000, 'second'];
  return value.toLocaleString(locale, { ...ROUNDED, style: 'unit', unit, unitDisplay: 'narrow' });
}

/** `HIGH_SEVERITY_FAILURE` reads "High severity failure". */
export function humanize(code: string): string {
  return code.charAt(0).toUpperCase() + code.slice(1).toLowerCase().replace(/[_-]/g, ' ');
}
