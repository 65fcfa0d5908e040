import { ServiceClient } from '../client/index.js';
import { adminKey } from '../client/service-address.js';
import { ingestFolder } from '../ingest/ingest-folder.js';
import { awaitEmbedding } from '../ingest/embedding-wait.js';
import { print } from '../output/index.js';
import { nextSteps } from './next-steps.js';
import { SAMPLES_FOLDER, showSampleAnswer } from './samples.js';

const SCOPE = 'public-engineering-docs';

/** What `footnote start` does once the service listens. */
export async function welcome(url: string, folder: string | undefined): Promise<void> {
  const client = new ServiceClient(url, adminKey());
  if (folder === undefined) await showSampleAnswer(client, SCOPE);
  else await ingestFolder(client, folder, { scope: SCOPE, replaces: [SAMPLES_FOLDER] });
  print('', await nextSteps(client, SCOPE));
  await awaitEmbedding(client, SCOPE);
}
