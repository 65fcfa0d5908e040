export { AuditLog, SYSTEM_ACTOR } from './audit-log.js';
export { AuditModule } from './audit.module.js';
export type { AuditEntry } from './entities/audit-entry.entity.js';
export { RevocationLog } from './revocation-log.js';
export { type Replayer, type Revocation, RevocationReplayer } from './revocation.js';
