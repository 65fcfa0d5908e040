import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildClientSchema, getIntrospectionQuery, printSchema } from 'graphql';
import { accepted } from './api.js';
import type { Deployment } from './deployment.js';
import { ROOT, run } from './programs.js';

const SETTINGS_PAGE = 'docs/settings.md';
const GENERATED = /(?<=<!-- npm run generate -->\n).*/s;

/** The files that describe the product, as the running service would have them, by path. */
export async function descriptionsOf(site: Deployment): Promise<Record<string, string>> {
  const { data } = await site.api.graphql(getIntrospectionQuery());
  const { stdout: table } = await run(process.execPath, [join(ROOT, 'scripts/settings-table.js')]);
  return {
    'schema.graphql': `${printSchema(buildClientSchema(data))}\n`,
    'openapi.json': `${JSON.stringify(accepted(await site.api.get('/openapi.json')), null, 2)}\n`,
    [SETTINGS_PAGE]: readFileSync(join(ROOT, SETTINGS_PAGE), 'utf8').replace(
      GENERATED,
      () => `\n${table}`,
    ),
  };
}
