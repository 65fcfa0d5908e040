export function count(number: number, noun: string): string {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
}

/** Browsers pick glyphs, line breaks and a voice by language, and documents do not state theirs. */
export function languageOf(text: string): string | undefined {
  if (/[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(text)) return 'ja';
  return /\p{sc=Han}/u.test(text) ? 'zh' : undefined;
}

export function figure(number: number): string {
  return number.toLocaleString('en', {
    maximumSignificantDigits: 2,
    roundingPriority: 'morePrecision',
    maximumFractionDigits: 0,
  });
}

export function percent(share: number): string {
  return share.toLocaleString('en', { style: 'percent', maximumFractionDigits: 2 });
}

export function duration(ms: number | null): string {
  if (ms === null) return '–';
  return ms < 1000 ? `${figure(ms)} ms` : `${figure(ms / 1000)} s`;
}

/** `HIGH_SEVERITY_FAILURE` reads "High severity failure". */
export function inWords(code: string): string {
  return code.charAt(0).toUpperCase() + code.slice(1).toLowerCase().replace(/[_-]/g, ' ');
}
