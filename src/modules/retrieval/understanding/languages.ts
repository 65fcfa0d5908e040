import { STOP_WORDS } from '../analysis/stop-words.js';

/** Commands and names are in Latin letters in every language, so a little of a script decides. */
const SCRIPTS = [
  { language: 'Japanese', letters: /[\p{sc=Hiragana}\p{sc=Katakana}]/gu },
  { language: 'Korean', letters: /\p{sc=Hangul}/gu },
  { language: 'Chinese', letters: /\p{sc=Han}/gu },
];
const MIN_SCRIPT_SHARE = 0.05;
/** English prose is a third stop words. Other languages share only a few of them. */
const MIN_STOP_WORD_SHARE = 0.15;
const MIN_TEXT_SHARE = 0.2;

/** The languages that a fair share of the texts are in, commonest first. It knows only a few. */
export function languagesOf(texts: string[]): string[] {
  const counts = new Map<string, number>();
  for (const language of texts.map(languageOf)) {
    if (language) counts.set(language, (counts.get(language) ?? 0) + 1);
  }
  return [...counts]
    .filter(([, count]) => count >= MIN_TEXT_SHARE * texts.length)
    .sort((one, other) => other[1] - one[1])
    .map(([language]) => language);
}

function languageOf(text: string): string | undefined {
  const script = SCRIPTS.find(
    ({ letters }) => (text.match(letters)?.length ?? 0) > MIN_SCRIPT_SHARE * text.length,
  );
  if (script) return script.language;
  const words = text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
  const stopWords = words.filter((word) => STOP_WORDS.has(word));
  return stopWords.length > MIN_STOP_WORD_SHARE * words.length ? 'English' : undefined;
}
