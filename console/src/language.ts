export const LANGUAGES = { en: 'English', zh: '中文' };
export type Language = keyof typeof LANGUAGES;

const STORAGE_KEY = 'footnote.language';
const isOffered = (code?: string): code is Language => Object.hasOwn(LANGUAGES, code ?? '');
const codeOf = (tag: string) => tag.split('-')[0]?.toLowerCase();

/** The language is fixed while the page is open, so texts are plain constants. */
export const language: Language =
  [localStorage.getItem(STORAGE_KEY) ?? '', ...navigator.languages].map(codeOf).find(isOffered) ??
  'en';

/** For `lang` and Intl. English takes the browser's region, and with it the order of dates. */
export const locale =
  language === 'zh'
    ? 'zh-Hans'
    : (navigator.languages.find((tag) => /^en-[A-Z]{2}$/.test(tag)) ?? 'en');

export function switchLanguage(to: Language): void {
  localStorage.setItem(STORAGE_KEY, to);
  location.reload();
}

/** A page's words in the reader's language. The type check fails if a translation lacks one. */
export function texts<Texts>(translations: { en: Texts; zh: NoInfer<Texts> }): Texts {
  return translations[language];
}

/** The text for a code of the service. A code that a newer service has added has none. */
export function textFor<Text>(table: Record<string, Text>, code?: string | null): Text | undefined {
  return code && Object.hasOwn(table, code) ? table[code] : undefined;
}
