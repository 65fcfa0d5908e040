export { AuditLog, SYSTEM_ACTOR, type AuditRecord } from './audit-log.js';
export { AuditModule } from './audit.module.js';
export type { AuditEntry } from './entities/audit-entry.entity.js';
