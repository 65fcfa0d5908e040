import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DataDirectory } from '../../common/data-directory/index.js';
import { type Queryable, sql } from '../../common/database/index.js';
import { readSettings } from '../../common/settings/setting.js';
import { EvidenceSettings } from '../../modules/evidence-bundles/evidence.settings.js';
import {
  hasKeyTable,
  signingKeyFault,
} from '../../modules/evidence-bundles/keys/signing-key-checks.js';
import { SigningSecret } from '../../modules/evidence-bundles/keys/signing-secret.js';
import { checkVault, findBinding } from '../../modules/vault/index.js';
import { type Check, check } from './check.js';

const GROUP_OR_OTHERS = 0o077;

/** Whether this machine's keys are private, and are those that the database knows. */
export async function checkKeys(db: Queryable, isPrivate: boolean): Promise<Check[]> {
  const { path } = new DataDirectory();
  const binding = await findBinding(db);
  const directory = isPrivate ? path : await dataDirectoryOf(db);
  return [
    checkKeyFiles(path),
    await checkSigningKey(db),
    ...(await checkVault({ binding, directory })),
  ];
}

async function checkSigningKey(db: Queryable): Promise<Check> {
  const secret = new SigningSecret(readSettings(EvidenceSettings), new DataDirectory());
  const fault = (await hasKeyTable(db)) && (await signingKeyFault(db, secret));
  return check('signing key', 'The database knows no other.', fault);
}

/**
 * Returns Postgres's data directory, if the server is on this machine and the user may read that
 * setting.
 */
async function dataDirectoryOf(db: Queryable): Promise<string | undefined> {
  const row = await db.maybe<{ setting: string }>(sql`
    SELECT setting FROM pg_settings
    WHERE name = 'data_directory' AND inet_server_addr() IS NOT DISTINCT FROM inet_client_addr()`);
  return row?.setting;
}

function checkKeyFiles(folder: string): Check {
  const files = existsSync(folder)
    ? readdirSync(folder).filter((name) => name.endsWith('-key'))
    : [];
  const exposed = files
    .map((name) => join(folder, name))
    .filter((file) => statSync(file).mode & GROUP_OR_OTHERS);
  return check(
    'key files',
    `${files.length} in ${folder}, closed to other users.`,
    exposed.length > 0 && `Other users may read ${exposed.join(' and ')}. Run chmod 600 on each.`,
    'warning',
  );
}
