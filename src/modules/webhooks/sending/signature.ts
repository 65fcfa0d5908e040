import { createHmac } from 'node:crypto';

/** Returns the signature headers that Standard Webhooks 1.0 specifies. */
export function signedHeaders(secret: Buffer, eventId: string, body: string, at: Date) {
  const timestamp = String(Math.floor(at.getTime() / 1000));
  const signature = createHmac('sha256', secret)
    .update(`${eventId}.${timestamp}.${body}`)
    .digest('base64');
  return {
    'webhook-id': eventId,
    'webhook-timestamp': timestamp,
    'webhook-signature': `v1,${signature}`,
  };
}
