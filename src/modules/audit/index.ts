// Owns the append-only audit log, and the log of revocations that keeps a restored backup from
// giving back access.
export { AuditLog, SYSTEM_ACTOR } from './audit-log.js';
export { AuditModule } from './audit.module.js';
export { LastingDeletion } from './lasting-deletion.js';
export { RevocationLog } from './revocation-log.js';
export { type RevocationHandler, type Revocation, RevocationReplayer } from './revocation.js';
