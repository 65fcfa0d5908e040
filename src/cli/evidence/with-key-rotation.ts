import { DataDirectory } from '../../common/data-directory/index.js';
import { Database } from '../../common/database/index.js';
import { migrate } from '../../common/database/schema.js';
import { OperatorError } from '../../common/operator-error.js';
import { readSettings } from '../../common/settings/setting.js';
import { AuditLog, RevocationLog } from '../../modules/audit/index.js';
import { EvidenceSettings } from '../../modules/evidence-bundles/evidence.settings.js';
import { KeyRotation } from '../../modules/evidence-bundles/keys/key-rotation.js';
import { SigningSecret } from '../../modules/evidence-bundles/keys/signing-secret.js';
import { VaultConnection } from '../../modules/vault/vault-connection.js';
import { VaultSettings } from '../../modules/vault/vault.settings.js';
import { RevocationSync } from '../../modules/vault/withdrawal/revocation-sync.js';
import { printNote } from '../output/index.js';
import { withServiceDatabase } from '../service-database.js';

export function withKeyRotation<T>(work: (rotation: KeyRotation) => Promise<T>): Promise<T> {
  const secret = new SigningSecret(readSettings(EvidenceSettings), new DataDirectory());
  return withServiceDatabase(async (source, settings) => {
    await migrate(source);
    const db = await Database.over(source, settings);
    const [audit, log] = [new AuditLog(db), new RevocationLog(db)];
    const vault = new VaultConnection(db, audit, readSettings(VaultSettings), new DataDirectory());
    log.onRecorded(() => new RevocationSync(db, vault, log).push().catch(noteDelay));
    return work(new KeyRotation(db, secret, audit, log));
  });
}

function noteDelay(error: unknown): void {
  if (!(error instanceof OperatorError)) throw error;
  printNote(`${error.message} The change is in force, and the service will carry it to the vault.`);
}
