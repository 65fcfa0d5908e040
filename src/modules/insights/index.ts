export { InsightsModule } from './insights.module.js';
export { ReadableQuestions } from './questions/readable-questions.js';
