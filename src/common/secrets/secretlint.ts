import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types';
import { isExample, type Secret } from './credentials.js';
import { looksRandom } from './passwords.js';

const PREFIX = '@secretlint/secretlint-rule-';

/**
 * The first lets a comment switch the others off. The rest report a whole URL or key block, where
 * `findPasswords` marks only the secret part.
 */
const EXCLUDED_RULES = [
  'filter-comments',
  'basicauth',
  'database-connection-string',
  'privatekey',
  'gcp',
];

const SCANNERS = rules.filter(({ meta }) => !EXCLUDED_RULES.includes(meta.id.slice(PREFIX.length)));

/**
 * Runs secretlint's recommended rules. It goes round `lintSource`, whose profiler keeps every mark
 * for the life of the process and searches them all at each new one.
 */
export async function findWithSecretlint(text: string): Promise<Secret[]> {
  const found: Secret[] = [];
  const source = { content: text, contentType: 'text', ext: '.txt' } as SecretLintSourceCode;
  for (const scanner of SCANNERS) {
    const kind = `${scanner.meta.id.slice(PREFIX.length)} credential`;
    const context: SecretLintRuleContext = {
      sharedOptions: {},
      createTranslator: () => (messageId, data) => ({
        message: '',
        messageId: String(messageId),
        data,
      }),
      ignore: () => undefined,
      report: ({ message, range: [from, to] }) => {
        // Some rules give the length of the secret, but the start of the name before it.
        const value = Object.values((message.data ?? {}) as Record<string, unknown>).find(
          (field) => typeof field === 'string',
        );
        const secret = value ?? text.slice(from, to);
        const start = text.indexOf(secret, from);
        if (start < 0 || !looksRandom(secret) || isExample(secret) || /[$<{]/.test(secret)) return;
        found.push({ kind, start, end: start + secret.length });
      },
    };
    await scanner.create(context, {}).file?.(source);
  }
  return found;
}
