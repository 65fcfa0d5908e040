import { readFileSync } from 'node:fs';
import type { ConnectionOptions } from 'node:tls';
import pg from 'pg';
import { OperatorError } from '../operator-error.js';

/** libpq's modes, less `allow`. */
export type TlsMode = 'disable' | 'prefer' | 'require' | 'verify-ca' | 'verify-full';

/**
 * A parsed DATABASE_URL. The driver and libpq read a URL differently, so both are configured from
 * this.
 */
export interface PostgresAddress {
  /** Without the parameters for TLS. */
  url: string;
  tls: {
    mode: TlsMode;
    /**
     * This and the next two are file paths. Without `rootCert`, Node's own authorities are trusted.
     */
    rootCert?: string;
    cert?: string;
    key?: string;
  };
}

/** The values of `sslmode`, and those of the driver's own parameter `ssl`. */
const MODES = new Map<string, TlsMode>([
  ['disable', 'disable'],
  ['0', 'disable'],
  ['false', 'disable'],
  ['allow', 'prefer'],
  ['prefer', 'prefer'],
  ['require', 'require'],
  ['no-verify', 'require'],
  ['verify-ca', 'verify-ca'],
  ['verify-full', 'verify-full'],
  ['1', 'verify-full'],
  ['true', 'verify-full'],
]);

const TLS_PARAMETER = /^(ssl(mode|rootcert|cert|key|negotiation)?|uselibpqcompat)=/;

/**
 * Parses DATABASE_URL. It must be set, or the driver would connect to whatever listens on its
 * default port.
 */
export function postgresAddress(
  databaseUrl: string | undefined,
  environment: NodeJS.ProcessEnv = process.env,
): PostgresAddress {
  if (!databaseUrl) throw new OperatorError('DATABASE_URL is not set.');
  // A URL with a user and no host, as for a socket, is not one that `URL` takes.
  const [base = '', query = ''] = databaseUrl.split(/\?(.*)/s);
  const others = query.split('&').filter((pair) => pair && !TLS_PARAMETER.test(pair));
  const url = others.length > 0 ? `${base}?${others.join('&')}` : base;
  if (endpointOf(url).host.startsWith('/')) return { url, tls: { mode: 'disable' } };
  return { url, tls: tlsOf(new URLSearchParams(query.replaceAll('+', '%2B')), environment) };
}

/** What the driver makes of the URL and the `PG…` variables. It opens no connection. */
export function endpointOf(url: string) {
  try {
    const { host, port, user, password, database } = new pg.Client({ connectionString: url });
    const options = new URLSearchParams(url.split(/\?(.*)/s)[1]).get('options') ?? undefined;
    return { host, port, user, password, database, options };
  } catch {
    throw new OperatorError(
      'DATABASE_URL is not a URL. Write a "#", "/" or "?" in a password as %23, %2F or %3F.',
    );
  }
}

export function driverTls({ mode, rootCert, cert, key }: PostgresAddress['tls']) {
  if (mode === 'disable') return false;
  const options: ConnectionOptions = {
    rejectUnauthorized: mode.startsWith('verify'),
    ...(mode === 'verify-ca' && { checkServerIdentity: () => undefined }),
    ...(rootCert && { ca: readFileSync(rootCert) }),
    ...(cert && { cert: readFileSync(cert) }),
    ...(key && { key: readFileSync(key) }),
  };
  return options;
}

function tlsOf(query: URLSearchParams, environment: NodeJS.ProcessEnv): PostgresAddress['tls'] {
  const parameter = (name: string) =>
    [query.get(name), environment[`PG${name.toUpperCase()}`]].find(Boolean) ?? undefined;
  const [authority, cert, key] = ['sslrootcert', 'sslcert', 'sslkey'].map(parameter);
  const rootCert = authority === 'system' ? undefined : authority;
  const impliesTls = ['sslrootcert', 'sslcert', 'sslnegotiation'].some((name) => query.has(name));
  const requestedMode =
    [query.get('sslmode'), query.get('ssl'), impliesTls && 'true', environment.PGSSLMODE].find(
      (value): value is string => Boolean(value),
    ) ?? 'disable';
  let mode = MODES.get(requestedMode);
  if (!mode) {
    throw new OperatorError(
      'The sslmode in DATABASE_URL must be disable, prefer, require, verify-ca or verify-full.',
    );
  }
  // Naming a certificate authority implies verifying against it.
  if (authority && mode !== 'disable' && mode !== 'verify-full' && requestedMode !== 'no-verify') {
    mode = 'verify-ca';
  }
  // A public authority signs for anyone, so the host name must be verified too.
  if (mode === 'verify-ca' && !rootCert) mode = 'verify-full';
  return { mode, rootCert: mode.startsWith('verify') ? rootCert : undefined, cert, key };
}
