import { DataDirectory } from '../../common/data-directory/index.js';
import { Database } from '../../common/database/index.js';
import { migrate } from '../../common/database/schema.js';
import { readSettings } from '../../common/settings/setting.js';
import { AuditLog } from '../../modules/audit/index.js';
import { EvidenceSettings } from '../../modules/evidence/evidence.settings.js';
import { KeyRotation } from '../../modules/evidence/keys/key-rotation.js';
import { SigningSecret } from '../../modules/evidence/keys/signing-secret.js';
import { withServiceDatabase } from '../service-database.js';

export function withKeyRotation<T>(work: (rotation: KeyRotation) => Promise<T>): Promise<T> {
  const secret = new SigningSecret(readSettings(EvidenceSettings), new DataDirectory());
  return withServiceDatabase(async (source, settings) => {
    await migrate(source);
    const db = await Database.over(source, settings);
    return work(new KeyRotation(db, secret, new AuditLog(db)));
  });
}
