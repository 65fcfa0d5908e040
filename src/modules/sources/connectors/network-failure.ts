import { DeadlineExceeded } from '../../../common/deadline.js';
import { RefusedAddress } from '../../../common/http/address-guard.js';
import { OperatorError } from '../../../common/operator-error.js';
import { SourceFailure } from './connector.js';

const CAUSES: [code: RegExp, cause: string][] = [
  [/^(ENOTFOUND|EAI_AGAIN)$/, 'its name was not found'],
  [/^ECONNREFUSED$/, 'it refused the connection'],
  [/TIME(D?OUT)/, 'it did not answer in time'],
  [/^(ECONNRESET|EPIPE|UND_ERR_SOCKET)$|LENGTH_MISMATCH/, 'it broke off the connection'],
  [/CERT|VERIFY/, 'its certificate is not trusted. NODE_EXTRA_CA_CERTS adds an authority'],
];

/**
 * Turns a network error into a `SourceFailure`. The error's message is left out, since it may
 * repeat a header.
 */
export function networkFailure({ host }: URL, error: unknown): SourceFailure {
  if (error instanceof SourceFailure) return error;
  if (error instanceof OperatorError) return new SourceFailure('SOURCE_UNREACHABLE', error.message);
  if (error instanceof RefusedAddress) {
    return new SourceFailure(
      'ADDRESS_REFUSED',
      `${host} is not a public address. To read it, add its network to FOOTNOTE_SOURCE_ALLOWED_NETWORKS on the server.`,
    );
  }
  const { code = 'no reply' } =
    error instanceof DeadlineExceeded ? {} : (error as { code?: string });
  const cause = CAUSES.find(([pattern]) => pattern.test(code))?.[1] ?? code;
  return new SourceFailure('SOURCE_UNREACHABLE', `${host} could not be read: ${cause}.`);
}

/** A URL for messages, without the query, in which a redirect may carry a token. */
export function displayUrl(url: URL): string {
  return `${url.protocol}//${url.host}${url.pathname}`.slice(0, 300);
}
