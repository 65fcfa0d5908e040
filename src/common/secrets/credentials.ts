/** Where a secret is. The secret itself is never passed on. */
export interface Secret {
  kind: string;
  start: number;
  end: number;
}

interface CredentialShape {
  kind: string;
  /** Its first group is the part that an issuer draws at random. */
  pattern: RegExp;
}

/** Formats that an issuer defines. A match is certain enough to keep a report out of the vault. */
const SHAPES: CredentialShape[] = [
  {
    kind: 'private key',
    // One cut short with "…" does not match, nor a public key (AAAAB3Nza) standing in for one.
    pattern:
      /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?!\s{0,80}AAAAB3Nza)((?:[A-Za-z\d+/=\s>]|\\{1,2}[nr]){60,16384})-----END /g,
  },
  // A signed request names its key, followed by a date, and does not give the secret away.
  { kind: 'AWS access key', pattern: /\b(?:AKIA|ASIA)([A-Z\d]{16})\b(?!(?:\/|%2F)\d{8})/g },
  {
    kind: 'AWS secret key',
    pattern: /secret_?access_?key[\s"'`\\:=]{1,8}([A-Za-z\d+/]{40})(?![\w+/])/gi,
  },
  {
    kind: 'Footnote key',
    pattern: /\bfn_((?=[\w-]{0,42}[A-Z])(?=[\w-]{0,42}[a-z])[\w-]{43})(?![\w-])/g,
  },
  { kind: 'GitHub token', pattern: /\b(?:gh[pousr]|github_pat)_(\w{36,255})/g },
  { kind: 'GitLab token', pattern: /\bglpat-([\w-]{20,255})/g },
  { kind: 'Slack token', pattern: /\bxox[abprs]-(?:\d{8,14}-){1,3}([A-Za-z\d]{20,64})/g },
  { kind: 'Stripe key', pattern: /\b[sr]k_live_([A-Za-z\d]{20,255})/g },
  { kind: 'Google API key', pattern: /\bAIza([\w-]{35})/g },
  { kind: 'npm token', pattern: /\bnpm_([A-Za-z\d]{36})\b/g },
  { kind: 'Hugging Face token', pattern: /\bhf_([A-Za-z]{34})\b/g },
  {
    kind: 'model provider key',
    pattern: /\bsk-((?:proj|ant|svcacct)-[\w-]{40,255}|[A-Za-z\d]{32,64}\b)/g,
  },
  { kind: 'Azure storage key', pattern: /\bAccountKey=(?!Eby8vdM02xNO)([A-Za-z\d+/]{86})==/g },
  {
    kind: 'password in a URL',
    pattern: /:\/\/[\w.-]{1,64}:(?=[\w%+=-]{0,128}\d)(?=[\w%+=-]{0,128}[A-Z])([\w%+=-]{16,128})@/g,
  },
];

const PLACEHOLDER =
  /example|sample|your|passw|dummy|redacted|placeholder|replace|x{5}|0{6}|123456|abcdef/i;

/** In a random key of this length, a short placeholder word may occur by chance. */
const LONG_SECRET = 200;
const LONG_PLACEHOLDER = /example|redacted|placeholder|x{12}/i;

/** The kind of the first credential in the text. */
export function findCredential(text: string): string | undefined {
  return findCredentials(text)[0]?.kind;
}

export function findCredentials(text: string): Secret[] {
  return SHAPES.flatMap(({ kind, pattern }) =>
    secretsMatching(text, pattern, kind, (secret) => !isExample(secret)),
  );
}

/**
 * Locates the first group of each match. That group's text must not occur again later in the match.
 */
export function secretsMatching(
  text: string,
  pattern: RegExp,
  kind: string,
  isReal: (secret: string) => boolean,
): Secret[] {
  return [...text.matchAll(pattern)].flatMap(({ 0: match, 1: secret = '', index }) => {
    const start = index + match.lastIndexOf(secret);
    return isReal(secret) ? [{ kind, start, end: start + secret.length }] : [];
  });
}

export function isExample(secret: string): boolean {
  const placeholder = secret.length > LONG_SECRET ? LONG_PLACEHOLDER : PLACEHOLDER;
  return placeholder.test(secret) || new Set(secret).size < 8;
}
