export { Approvals } from './approvals.js';
export { Notes, type RecalledNote } from './built-in/notes.js';
export { EffectLedger } from './effects/effect-ledger.js';
export { coveredBy, namesDocument } from './erased-documents.js';
export * from './journal/journal-entry.js';
export { BLANK_ENTRY, Journal } from './journal/journal.js';
export { RunFence, RunOvertaken } from './run-fence.js';
export { type Library, ToolHost } from './tool-host.js';
export { ToolsModule } from './tools.module.js';
