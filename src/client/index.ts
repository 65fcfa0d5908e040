// The export `footnote/client`. It runs in browsers too, so it imports nothing from the service.
export { Footnote, type AskOptions, type EventOptions, type FootnoteOptions } from './footnote.js';
export { FootnoteError } from './footnote-error.js';
export type { components, paths } from './openapi.generated.js';
export type { Answer, Question, Report, Task, TaskEvent } from './task.js';
