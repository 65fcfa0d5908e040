import type { LookupAddress } from 'node:dns';
import http, { type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import https from 'node:https';
import type { LookupFunction } from 'node:net';
import { within } from '../../../common/deadline.js';
import { type AddressGuard, RefusedAddress } from './address-guard.js';
import type { Attempt } from './delivery-rules.js';

export interface Post {
  url: URL;
  headers: OutgoingHttpHeaders;
  body: string;
  timeoutMs: number;
}

/** One request to addresses that the guard has passed. It follows no redirect and reads no body. */
export async function post(guard: AddressGuard, request: Post): Promise<Attempt> {
  const { url, headers, body, timeoutMs } = request;
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const lookup = answeringWith(await within(timeoutMs, guard.addressesOf(url)));
    const options = {
      method: 'POST',
      headers,
      signal,
      lookup,
      autoSelectFamily: true,
      agent: false,
    };
    const reply = await new Promise<IncomingMessage>((resolve, reject) => {
      (url.protocol === 'https:' ? https : http)
        .request(url, options, resolve)
        .on('error', reject)
        // A reply that switches protocols closes the request with neither a response nor an error.
        .on('close', () => reject(new Error('Closed with no reply.')))
        .end(body);
    });
    reply.destroy();
    const retryAfterSeconds = Number(reply.headers['retry-after']) || 0;
    return { responseStatus: reply.statusCode ?? null, error: null, retryAfterSeconds };
  } catch (error) {
    if (error instanceof RefusedAddress) return { responseStatus: null, error: 'ADDRESS_REFUSED' };
    return { responseStatus: null, error: signal.aborted ? 'TIMED_OUT' : 'UNREACHABLE' };
  }
}

function answeringWith(addresses: LookupAddress[]): LookupFunction {
  return (_hostname, _options, answer) => setImmediate(answer, null, addresses);
}
