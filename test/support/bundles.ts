import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipBundle } from '../../src/modules/evidence-bundles/format/bundle-zip.js';
import { accepted, type Api } from './api.js';
import type { Deployment } from './deployment.js';
import { footnote } from './programs.js';

/**
 * Saves a task's evidence bundle and the service's public keys, as a third party would get them.
 */
export async function saveBundle(site: Deployment, taskId: string, api: Api = site.api) {
  const reply = await api.get(`/v1/research-tasks/${taskId}/evidence`);
  accepted(reply);
  const folder = site.folder({ 'bundle.zip': reply.bytes });
  const [zip, keys] = [join(folder, 'bundle.zip'), join(folder, 'jwks.json')];
  writeFileSync(keys, (await api.as().get('/.well-known/jwks.json')).bytes);
  const files = await unzipBundle(zip);
  const json = (name: string) => JSON.parse(String(files.get(`data/${name}.json`)));
  return { folder, zip, keys, files, json, headers: reply.headers };
}

/** Runs `footnote verify` with no settings, so with no server and no database. */
export async function verifyOffline({ zip, keys }: { zip: string; keys: string }) {
  const { code, stdout } = await footnote(['verify', zip, '--keys', keys, '--json']);
  return { code, ...JSON.parse(stdout) };
}
