import { accepted, type Api, DEFAULT_SCOPE } from './api.js';

export const SITE_ORIGIN = 'https://docs.test';

export async function createWidget(admin: Api, fields: object = {}) {
  const input = { scopes: [DEFAULT_SCOPE], origins: [SITE_ORIGIN], ...fields };
  return accepted(await admin.post('/v1/widgets', input));
}

/** The API as a new visitor. */
export async function visitorOf(
  service: Api,
  widgetId: string,
  headers: Record<string, string> = {},
): Promise<Api> {
  const options = { headers: { origin: SITE_ORIGIN, ...headers } };
  const reply = await service.as().post('/v1/visitor-tokens', { widgetId }, options);
  return service.as(accepted(reply).token);
}
