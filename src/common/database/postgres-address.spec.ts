import { endpointOf, postgresAddress } from './postgres-address.js';

const BASE = 'postgres://ada:pw@db.example:6543/notes';

it.each([
  ['', { mode: 'disable' }],
  ['sslmode=allow', { mode: 'prefer' }],
  ['sslmode=require', { mode: 'require' }],
  ['sslmode=require&uselibpqcompat=true', { mode: 'require' }],
  ['sslmode=no-verify&sslrootcert=/ca', { mode: 'require' }],
  ['sslmode=require&sslrootcert=/a+b', { mode: 'verify-ca', rootCert: '/a+b' }],
  ['sslmode=require&sslrootcert=system', { mode: 'verify-full' }],
  ['sslmode=prefer&sslrootcert=/ca', { mode: 'verify-ca', rootCert: '/ca' }],
  ['sslmode=verify-ca', { mode: 'verify-full' }],
  ['ssl=true', { mode: 'verify-full' }],
  ['sslrootcert=/ca', { mode: 'verify-full', rootCert: '/ca' }],
  ['sslmode=require&sslcert=/c&sslkey=/k', { mode: 'require', cert: '/c', key: '/k' }],
])('reads "%s" as %j', (query, tls) => {
  expect(postgresAddress(`${BASE}?${query}`, {})).toEqual({ url: BASE, tls });
});

it("takes from libpq's variables what the URL leaves out", () => {
  const environment = { PGSSLMODE: 'verify-full', PGSSLROOTCERT: '/ca' };
  expect(postgresAddress(BASE, environment).tls).toEqual({ mode: 'verify-full', rootCert: '/ca' });
  expect(postgresAddress(`${BASE}?sslmode=disable`, environment).tls).toEqual({ mode: 'disable' });
});

it.each([
  'postgres://ada@/notes?host=/run/pg&sslmode=require',
  'postgres://ada@%2Frun%2Fpg/notes',
  'postgresql:///notes?user=ada&host=%2Frun%2Fpg',
])('finds the socket in %s, and uses no TLS on it', (given) => {
  const { url, tls } = postgresAddress(given, {});
  expect(endpointOf(url)).toMatchObject({ host: '/run/pg', user: 'ada', database: 'notes' });
  expect(tls).toEqual({ mode: 'disable' });
});

it.each([
  [undefined, 'DATABASE_URL is not set.'],
  [`${BASE}?sslmode=yes`, 'sslmode in DATABASE_URL must be'],
  ['postgres://ada:p#w@db/notes', 'DATABASE_URL is not a URL.'],
])('refuses %s', (given, message) => {
  expect(() => postgresAddress(given, {})).toThrow(message);
});
