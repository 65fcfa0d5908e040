import { accepted, type Api } from './api.js';

/** Each sample of `/metrics`, by its name and labels as they are written there. */
export async function scrape(api: Api): Promise<Record<string, number>> {
  const samples = String(accepted(await api.get('/metrics'))).matchAll(/^([^#\n].*) (\S+)$/gm);
  return Object.fromEntries([...samples].map(([, series, value]) => [series, Number(value)]));
}
