/** A substitution, a cut, an address or a mailbox. */
const NOT_A_VALUE = /\$[{(]|\{\{|\.\.\.|:\/\/|^arn:|^[\w.+-]+@[\w-]+\.[a-z.]+$/i;
/** In the format of crypt(3). */
const HASH = /^\$(2[abxy]?|[156y]|apr1|argon2\w+|pbkdf2[\w-]*|scrypt)\$/;
const PATH = /^(~|\.\.?)?\/[\w./@${}-]*$/;
const PLAIN_FOLDER = /\/\.?[a-z][a-z_.-]{2,}\//;
/** A template's slot, or a call. */
const BRACKETED = /^[<{[(]|\w[([]["'\w.]*[)\]]?$/;
/** A variable, a format or a YAML anchor, or a member of an object. */
const NAME = /^[$%&*~][\w.:/%$(){}[\],;=-]*$|^[a-z_]\w*(\.[a-z_]\w*)+$/i;
const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const WORD_OF_A_NAME =
  /^((db|pg)?(pass(word|wd|phrase)?|pwd?)|secrets?|token|key|cred(ential)?s?|auth|hash|env|var|config|settings|value|args)$/i;

/**
 * Whether a value only points to a secret. A password can have the form of a variable or a path
 * by chance, so the form counts only if it is made of words.
 */
export function isReference(value: string): boolean {
  if (NOT_A_VALUE.test(value) || HASH.test(value)) return true;
  const isWords = !(value.match(/[a-z\d]+/gi) ?? []).some(isRandomRun);
  if (PATH.test(value)) return isWords || PLAIN_FOLDER.test(value);
  if (BRACKETED.test(value)) return isWords;
  if (!isWords || !NAME.test(value)) return false;
  // `Summer.Rain2024` has words and a number too, but a name says what it stands for.
  return !/\d/.test(value) || (value.match(WORD) ?? []).some((word) => WORD_OF_A_NAME.test(word));
}

/** Letters and digits that change case or kind too often to be words. */
function isRandomRun(run: string): boolean {
  const words = run.match(WORD)?.length ?? 0;
  return words >= 4 && words >= 0.4 * run.length;
}
