import { within } from '../../../common/deadline.js';
import { type AddressGuard, mayReach, RefusedAddress } from '../../../common/http/address-guard.js';
import { exchange } from '../../../common/http/exchange.js';
import { retryAfterMs } from '../../../common/http/retry-after.js';
import type { Attempt } from './delivery-rules.js';

interface Post {
  url: URL;
  headers: Record<string, string>;
  body: string;
  timeoutMs: number;
}

/**
 * Posts one request, only to addresses that the guard allows. It follows no redirect and reads no
 * response body.
 */
export async function post(
  guard: AddressGuard,
  { url, timeoutMs, ...message }: Post,
): Promise<Attempt> {
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const addresses = await within(timeoutMs, guard.addressesOf(url));
    const reply = await exchange(url, {
      ...message,
      signal,
      maxReplyBytes: 0,
      addresses,
      // Private addresses bypass the proxy, from where they could lead to other machines.
      direct: !addresses.every(({ address }) => mayReach(address, [])),
    });
    if (reply.kind === 'answered') {
      const wait = retryAfterMs(reply.headers, Date.now());
      return { responseStatus: reply.status, error: null, retryAfterMs: wait };
    }
  } catch (error) {
    if (error instanceof RefusedAddress) return { responseStatus: null, error: 'ADDRESS_REFUSED' };
  }
  return { responseStatus: null, error: signal.aborted ? 'TIMED_OUT' : 'UNREACHABLE' };
}
