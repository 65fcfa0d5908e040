import { analyse } from '../analysis/analyser.js';

/** "Different thing: …" */
const CHANGE_OF_SUBJECT =
  /\b(?:different|another|other|new|separate|unrelated) (?:thing|question|topic|subject|matter)\b|\b(?:unrelated|never ?mind|moving on|by the way|btw)\b|先不[管说]|不管[这那]|换个[问话]题|另[一外].{0,2}问题|顺便问/i;
/** "What is Redis?" and "CORS" are short, and name their subject all the same. */
const NAMES_SUBJECT =
  /^(?:[Ww]hat (?:is|are) (?:an? \w+|[A-Z]\w+)|[A-Z\d]{3,}|什么是[^它这那]+)[?？]?$/;
/** "And on Windows?" */
const CONTINUATION =
  /^(?:(?:ok(?:ay)?|thanks|so)\W+)*(?:and|but|or|also|then|(?:what|how) about|what if|same)\b|^那|^还有|呢[?？]?$/i;
/** A word that stands for something that was said before. */
const ANAPHOR =
  /\b(?:it|its|they|them|their|th[eo]se|this|instead|equivalent|the same|(?:that|which|other|this) one|otherwise)\b|\bthat\b(?= ?[?.,]|$| (?:off|on|up|for|in|with|to|from|be|work|mean)\b)|(?<!\b(?:is|are) )\bthere\b(?! (?:is|are))|它|这[个些样么种件里]|那[个些样么种件里]|该[^怎如用不]|其[^他它]|上[面述]/i;

/** A question with fewer terms than this has no subject of its own. Chinese has more to a word. */
const MIN_TERMS = { english: 2, chinese: 10 };
/** One with more than this most likely explains its own pronouns. */
const MAX_TERMS = { english: 8, chinese: 50 };
const MAX_EARLIER = 2;

/** Whether a question can only be understood with the one before it. */
export function dependsOnEarlier(question: string): boolean {
  const text = question.trim();
  if (CHANGE_OF_SUBJECT.test(text) || NAMES_SUBJECT.test(text)) return false;
  const script = /\p{sc=Han}/u.test(text) ? 'chinese' : 'english';
  const terms = analyse(text).length;
  if (CONTINUATION.test(text) || terms < MIN_TERMS[script]) return true;
  return ANAPHOR.test(text) && terms <= MAX_TERMS[script];
}

/** The question after those that it depends on, or null if it stands alone. */
export function inContext(question: string, earlier: string[]): string | null {
  if (earlier.length === 0 || !dependsOnEarlier(question)) return null;
  const subjectAt = Math.max(
    0,
    earlier.findLastIndex((each) => !dependsOnEarlier(each)),
  );
  const context = earlier.slice(subjectAt);
  // The first of them names the subject, and the last is what "it" most likely means.
  context.splice(1, context.length - MAX_EARLIER);
  return [...context, question].join(' ');
}
