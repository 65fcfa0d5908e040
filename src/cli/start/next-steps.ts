import { join, relative } from 'node:path';
import { ADMIN_KEY_FILE, DataDirectory } from '../../common/data-directory/index.js';
import type { ServiceClient } from '../client/index.js';
import { fields, style } from '../output/index.js';
import { packageFile } from '../package-file.js';

/** What tells a command where the local service and its admin key are. */
const CONNECTION_SETTINGS = ['HOST', 'PORT', 'FOOTNOTE_DATA_DIR', 'FOOTNOTE_ADMIN_KEY'];

/** Where to go from a running service. It says where the admin key is, and never what it is. */
export async function nextSteps(client: ServiceClient, scope: string): Promise<string> {
  const { url } = client;
  const inCheckout = process.env.npm_lifecycle_event === 'start';
  const footnote = inCheckout ? relative('.', packageFile('bin/footnote.js')) : 'footnote';
  const keyFile = join(new DataDirectory().path, ADMIN_KEY_FILE);
  const signIn = await client.post('/v1/sign-in-links');
  const settings = CONNECTION_SETTINGS.filter((name) => process.env[name]?.trim());
  const sameSettings = `In another terminal, set ${new Intl.ListFormat('en-GB').format(settings)} as in this one.`;
  return [
    `${style.bold('Footnote is serving')} at ${url}. Ctrl-C stops it.`,
    ...(settings.length > 0 ? [sameSettings] : []),
    '',
    fields({
      Console: `${url}${signIn.url}`,
      Ask: `${footnote} ask "Your question" --scope ${scope}`,
      'Add documents': `${footnote} ingest FOLDER --scope NAME`,
      REST: `${url}/docs`,
      GraphQL: `${url}/graphiql`,
      Queues: `${url}/admin/queues`,
      'Admin key': process.env.FOOTNOTE_ADMIN_KEY?.trim() ? '$FOOTNOTE_ADMIN_KEY' : keyFile,
    }),
  ].join('\n');
}
