import { isExample, type Secret, secretsMatching } from './credentials.js';
import { isReference } from './references.js';

/** Markdown and quotation marks, which may stand around a name and its value. */
const MARKS = String.raw`[ \t"'\x60*“‘]{0,6}`;
const ASSIGNMENT = String.raw`${MARKS}(?:=>|:=|[:=：|]|(?:is\b|was\b|是|为)[:：]?)${MARKS}`;
/** A comma or a semicolon is part of a value, unless the next setting follows it. */
const CHARACTER = String.raw`(?:[!#-&(-+\--:=?-_a-{}~]|[,;](?![a-z][\w .-]{0,30}[=:]))`;
/** Up to a space or a quotation mark, without the punctuation that ends a sentence. */
const BARE = String.raw`${CHARACTER}{7,200}[\w!#$%&+/=?@^~-]`;
/** All that stands between two quotation marks, if it has no space. */
const QUOTED = String.raw`(?<=["'\x60])[!#-&(-_a-~]{7,200}[^\s"'\x60\\,;.:\x7f-\uffff](?=["'\x60])`;
const VALUE = `(${QUOTED}|${BARE})`;

const PASSWORD = new RegExp(
  String.raw`(?:(?:pass(?:word|wd|phrase)|pwd|_pass|密码|口令)(?: for [\w@.-]{1,40}(?: [\w@.-]{1,40}){0,2})?${ASSIGNMENT}` +
    String.raw`|--password |(?:password|identified by) ['"\x60])${VALUE}`,
  'gi',
);
const TOKEN = new RegExp(
  String.raw`(?:(?:secret|(?:api|access|secret|private|master|signing|encryption)[ _-]?key|` +
    String.raw`(?<!(?:next|client|page|request|continuation|pagination|idempotency)[ _-]?)token|密钥|令牌)${ASSIGNMENT}` +
    String.raw`|authorization["': ]{1,5}(?:bearer|basic|token) )${VALUE}`,
  'gi',
);
const IN_URL = /:\/\/[\w.%+-]{0,64}:([^\s/@"'`<>]{6,200})@(?=[\w[])/g;
const WEB_TOKEN = /(?<![\w-])eyJ[\w-]{10,1000}\.(eyJ[\w-]{10,8000}\.[\w-]{20,1000})/g;
/** The signature of the token that jwt.io shows, which manuals copy. */
const SAMPLE_SIGNATURE = 'SflKxwRJSMeKKF2QT4fwpMeJf36POk6yJV_adQssw5c';
/** A key that is encrypted, or that is split over the string literals of a program. */
const KEY_BLOCK =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----((?:[^-.…]|-(?!--)){60,16384})-----END /g;

const PLACEHOLDER = /example|sample|your|dummy|redacted|placeholder|replace|change.?me|xxx|\*\*\*/i;
const FILLER =
  /p[a@][s$]{2}(w[o0]?r?d)?|s[e3]cr[e3]t|my|new|old|some|strong|secure|test|user|admin|super|12345?6?7?8?9?|123/gi;
const ALGORITHM = /^(scram|sha|md\d|pbkdf|argon|aes|hmac|base\d|utf|x509|pkcs)/i;

/** Finds passwords and tokens that have no issuer's format, by the label that precedes them. */
export function findPasswords(text: string): Secret[] {
  return [
    ...secretsMatching(text, PASSWORD, 'password', isPassword),
    ...secretsMatching(text, IN_URL, 'password in a URL', (value) => !isPlaceholder(value)),
    ...secretsMatching(text, TOKEN, 'token', isToken),
    ...secretsMatching(
      text,
      WEB_TOKEN,
      'JSON Web Token',
      (token) => !token.endsWith(SAMPLE_SIGNATURE),
    ),
    ...secretsMatching(text, KEY_BLOCK, 'private key', isKey),
  ];
}

/** Whether a value has more to it than words: a digit among letters, or letters in random case. */
export function looksRandom(value: string): boolean {
  if (/\d/.test(value)) return /[a-z]/i.test(value);
  const shareOf = (letters: RegExp) => (value.match(letters)?.length ?? 0) / value.length;
  return shareOf(/[A-Z]/g) >= 0.3 && shareOf(/[a-z]/g) >= 0.3;
}

function isPlaceholder(value: string): boolean {
  // In code, a variable is followed by the next argument or statement.
  const [first = ''] = value.split(/[,;]/);
  if (first.length >= 8 && first !== value && isPlaceholder(first)) return true;
  if (/^[a-z_-]*password[a-z\d_-]*$/.test(value)) return true;
  if (isReference(value) || PLACEHOLDER.test(value)) return true;
  return value.replace(FILLER, '').replace(/[^a-z\d]/gi, '').length < 4;
}

function isPassword(value: string): boolean {
  const isUnusual = looksRandom(value) || /[a-z][!#$%&@^]+[a-z]|^[a-z]+(-[a-z]+){3,}$/i.test(value);
  return isUnusual && !ALGORITHM.test(value) && !isPlaceholder(value);
}

/** A name such as `prod-db-secret-2` has no long run of random characters. */
function isToken(value: string): boolean {
  const runs = value.match(/[A-Za-z\d+/]{12,}/g) ?? [];
  return value.length >= 16 && runs.some(looksRandom) && !isExample(value) && !isPlaceholder(value);
}

function isKey(body: string): boolean {
  return /[A-Za-z\d+/]{60}/.test(body) && !body.includes('AAAAB3Nza') && !isExample(body);
}
