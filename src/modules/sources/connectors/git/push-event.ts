import { createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { sha256 } from '../../../../common/hashing.js';
import type { SourceOptions } from '../connector.js';

const MAX_CLOCK_SKEW_SECONDS = 300;

export interface Delivery {
  headers: IncomingHttpHeaders;
  body: Buffer;
}

interface PushPayload {
  ref?: unknown;
  repository?: { default_branch?: unknown } | null;
  project?: { default_branch?: unknown } | null;
}

/** Whether GitHub, Gitea or GitLab sent this with the source's secret. */
export function isSigned({ headers, body }: Delivery, secret: string, now = Date.now()): boolean {
  const header = (name: string) => String(headers[name] ?? '');
  const digest = createHmac('sha256', secret).update(body).digest('hex');
  if (equalsInConstantTime(header('x-hub-signature-256'), `sha256=${digest}`)) return true;
  if (equalsInConstantTime(header('x-gitlab-token'), secret)) return true;

  // GitLab's signing token follows Standard Webhooks.
  const timestamp = header('webhook-timestamp');
  if (!(Math.abs(now / 1000 - Number(timestamp)) <= MAX_CLOCK_SKEW_SECONDS)) return false;
  const signature = createHmac('sha256', Buffer.from(secret.replace(/^whsec_/, ''), 'base64'))
    .update(`${header('webhook-id')}.${timestamp}.`)
    .update(body)
    .digest('base64');
  return header('webhook-signature')
    .split(' ')
    .some((offered) => equalsInConstantTime(offered, `v1,${signature}`));
}

/**
 * Whether a delivery calls for a sync. Pings, other events and pushes to other branches do not;
 * unclear ones do.
 */
export function affectsSource({ headers, body }: Delivery, { branch }: SourceOptions): boolean {
  const event = String(headers['x-github-event'] ?? headers['x-gitlab-event'] ?? 'push');
  if (!/^(push|(Tag )?Push Hook)$/.test(event)) return false;
  const { ref, repository, project } = payloadOf(body);
  const followed = branch ?? repository?.default_branch ?? project?.default_branch;
  if (typeof ref !== 'string' || typeof followed !== 'string') return true;
  return [followed, `refs/heads/${followed}`, `refs/tags/${followed}`].includes(ref);
}

/** GitHub sends a form unless it is told to send JSON. */
function payloadOf(body: Buffer): PushPayload {
  const text = body.toString();
  try {
    const json = text.startsWith('payload=') ? new URLSearchParams(text).get('payload') : text;
    return (JSON.parse(json ?? '') as PushPayload | null) ?? {};
  } catch {
    return {};
  }
}

function equalsInConstantTime(offered: string, expected: string): boolean {
  return timingSafeEqual(Buffer.from(sha256(offered)), Buffer.from(sha256(expected)));
}
