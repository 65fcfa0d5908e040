/**
 * Records the questions asked of each scope and their ratings, groups those that lack an answer
 * into gaps, and reports usage. A curator sees only the questions that could not reveal a document
 * closed to them.
 */
export { InsightsModule } from './insights.module.js';
export { ReadableQuestions } from './questions/readable-questions.js';
