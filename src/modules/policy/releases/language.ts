/** The only distinction between languages that the choice of a model needs. */
export type Language = 'en' | 'other';

const wordSet = (words: string) => new Set(words.split(/\s+/));

const ENGLISH = wordSet(
  `the of and to is are that this with for it from be by or can you not how what which when where
  why does if my`,
);

/**
 * Function words of other languages in Latin script, except those that are also English words or
 * commands.
 */
const FOREIGN = wordSet(
  `und ist nicht ein eine wie wird werden der das ich kann auf le les est une pour dans avec je
  quel quelle sont que qui el los las una por como puedo uma il di che sono della het
  een niet hoe och att jak nie yang untuk bagaimana`,
);

/** Two characters of a script without spaces count as a word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{1,2}|[^\P{L}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]+/gu;

/** A long text is judged by this many samples, evenly spaced. */
const SAMPLES = 16;
const SAMPLE_LENGTH = 1000;

/**
 * Detects whether a text is English, by comparing its foreign words with its English function
 * words. Other Latin words are ignored, since a Chinese manual has commands and names in Latin
 * letters too. Text with only names and code counts as English.
 */
export function languageOf(text: string): Language {
  let [english, foreign] = [0, 0];
  const step = Math.max(SAMPLE_LENGTH, Math.ceil(text.length / SAMPLES));
  for (let start = 0; start < text.length; start += step) {
    const sample = text.slice(start, start + SAMPLE_LENGTH).normalize('NFKC');
    for (const word of sample.toLowerCase().match(WORD) ?? []) {
      if (ENGLISH.has(word)) english++;
      else if (FOREIGN.has(word) || /[^a-z]/.test(word)) foreign++;
    }
  }
  return 2 * foreign > english ? 'other' : 'en';
}
