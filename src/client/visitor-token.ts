import { Attempt } from './attempt.js';
import type { components } from './openapi.generated.js';

export type VisitorToken = components['schemas']['VisitorToken'];

/** Makes a new visitor of a widget. Call it from a page on one of that widget's origins. */
export async function visitorToken(url: string, widgetId: string): Promise<VisitorToken> {
  const attempt = new Attempt(url);
  const request = new Request(`${url.replace(/\/+$/, '')}/v1/visitor-tokens`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ widgetId }),
  });
  try {
    return (await (await attempt.fetch(request)).json()) as VisitorToken;
  } finally {
    attempt.end();
  }
}
