import { Problem } from '../../common/problem.js';

const DETAILS = {
  down: 'The search cluster is not answering.',
  behind: 'The search cluster is still being given these documents.',
};

/** The search cluster cannot give a whole result now. A task waits for it, and a search gets a 503. */
export class SearchUnavailable extends Problem {
  /** `reason` is for operators. It never holds a password, a question or a document's text. */
  constructor(
    readonly state: keyof typeof DETAILS,
    readonly reason: string,
  ) {
    super(503, 'DEPENDENCY_UNAVAILABLE', `${DETAILS[state]} Try again in a moment.`, {
      'retry-after': '2',
    });
  }
}
