import { DataDirectory } from '../../common/data-directory/index.js';
import { DatabaseSettings } from '../../common/database/database.settings.js';
import { Database } from '../../common/database/index.js';
import { connect, migrate } from '../../common/database/schema.js';
import { withServers } from '../../common/local-servers/index.js';
import { readSettings } from '../../common/settings/setting.js';
import { AuditLog } from '../../modules/audit/index.js';
import { EvidenceSettings } from '../../modules/evidence/evidence.settings.js';
import { KeyRotation } from '../../modules/evidence/keys/key-rotation.js';
import { SigningSecret } from '../../modules/evidence/keys/signing-secret.js';

export function withKeyRotation<T>(work: (rotation: KeyRotation) => Promise<T>): Promise<T> {
  const secret = new SigningSecret(readSettings(EvidenceSettings), new DataDirectory());
  return withServers(async () => {
    const settings = readSettings(DatabaseSettings);
    const source = await connect(settings);
    try {
      await migrate(source);
      const db = await Database.over(source, settings);
      return await work(new KeyRotation(db, secret, new AuditLog(db)));
    } finally {
      await source.destroy();
    }
  }, ['postgres']);
}
