// The export `footnote/client`. It runs in browsers too, so it imports nothing from the service.
export { Footnote, type AskOptions, type EventOptions, type FootnoteOptions } from './footnote.js';
export { FootnoteError } from './footnote-error.js';
export type { components, paths } from './openapi.generated.js';
export type { Answer, Feedback, FeedbackInput, Question, Report, Task, TaskEvent } from './task.js';
export { scriptTag } from './script-tag.js';
export { type VisitorToken, visitorToken } from './visitor-token.js';
export type {
  Ingestion,
  SavedSource,
  Source,
  SourceInput,
  SyncInput,
  WaitOptions,
} from './source.js';
