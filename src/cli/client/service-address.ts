import { isIPv6 } from 'node:net';
import { ADMIN_KEY_FILE, DataDirectory } from '../../common/data-directory/index.js';
import { OperatorError } from '../../common/operator-error.js';

const LOOPBACK_FOR: Partial<Record<string, string>> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

export function serviceUrl(env = process.env): string {
  const listensOn = setting(env, 'HOST') ?? '127.0.0.1';
  const host = LOOPBACK_FOR[listensOn] ?? listensOn;
  const local = `http://${isIPv6(host) ? `[${host}]` : host}:${setting(env, 'PORT') ?? 3000}`;
  const url = setting(env, 'FOOTNOTE_URL') ?? local;
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    const requirement = url === local ? 'HOST and PORT must make' : 'FOOTNOTE_URL must be';
    throw new OperatorError(`${requirement} an address such as http://127.0.0.1:3000.`);
  }
  return url.replace(/\/+$/, '');
}

/** The admin key of this machine's service is never sent to another machine unasked. */
export function serviceKey(url: string, env = process.env): string {
  // An unset secret in a script or in CI gives an empty value, which must not mean "the admin".
  if (env.FOOTNOTE_API_KEY?.trim() === '')
    throw new OperatorError('FOOTNOTE_API_KEY is empty. Set it to a key, or unset it.');
  const isLocal =
    !setting(env, 'FOOTNOTE_URL') ||
    /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(url).hostname);
  const key = setting(env, 'FOOTNOTE_API_KEY') ?? (isLocal ? adminKey(env) : undefined);
  if (key === undefined) {
    const orStart = isLocal ? ', or start a local service with `footnote serve`' : '';
    throw new OperatorError(`Set FOOTNOTE_API_KEY to a key for ${url}${orStart}.`);
  }
  if (/[^ -~]/.test(key))
    throw new OperatorError('FOOTNOTE_API_KEY holds a character that no key has.');
  return key;
}

export function adminKey(env = process.env): string | undefined {
  return (
    setting(env, 'FOOTNOTE_ADMIN_KEY') ??
    new DataDirectory(env.FOOTNOTE_DATA_DIR).existingSecret(ADMIN_KEY_FILE)
  );
}

function setting(env: NodeJS.ProcessEnv, name: string): string | undefined {
  const value = env[name]?.trim();
  return value === '' ? undefined : value;
}
