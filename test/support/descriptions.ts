import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildClientSchema, getIntrospectionQuery, printSchema } from 'graphql';
import { accepted } from './api.js';
import type { Deployment } from './deployment.js';
import { ROOT, run } from './programs.js';

const GENERATED = /(?<=<!-- npm run generate -->\n).*/s;

/** The files that describe the product, as the running service would have them, by path. */
export async function descriptionsOf(site: Deployment): Promise<Record<string, string>> {
  const { data } = await site.api.graphql(getIntrospectionQuery());
  return {
    'schema.graphql': `${printSchema(buildClientSchema(data))}\n`,
    'openapi.json': `${JSON.stringify(accepted(await site.api.get('/openapi.json')), null, 2)}\n`,
    'docs/settings.md': await regenerated('docs/settings.md', 'scripts/settings-table.js'),
    'docs/cli.md': await regenerated('docs/cli.md', 'scripts/commands-list.js'),
  };
}

/** The page, with what the script prints in place of everything after its marker. */
async function regenerated(page: string, script: string): Promise<string> {
  const { code, stdout, stderr } = await run(process.execPath, [join(ROOT, script)]);
  if (code !== 0) throw new Error(`${script} failed:\n${stderr}`);
  return readFileSync(join(ROOT, page), 'utf8').replace(GENERATED, () => `\n${stdout}`);
}
