/** The command could not do its work. */
export const FAILED = 1;
/** The documents hold no answer. */
export const NO_ANSWER = 3;
/** The command did its work, and what it found needs a person: a contradiction, a block, a gap. */
export const BAD_VERDICT = 4;
