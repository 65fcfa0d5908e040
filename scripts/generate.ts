// npm run generate: rewrites the GraphQL schema, the OpenAPI document, and the manual's lists of
// commands and settings.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { descriptionsOf } from '../test/support/descriptions.js';
import { Deployment, ROOT } from '../test/support/index.js';

const site = await Deployment.start({ role: 'api' });
try {
  for (const [file, content] of Object.entries(await descriptionsOf(site)))
    writeFileSync(join(ROOT, file), content);
} finally {
  await site.stop();
}
