import type { JsonOption } from '../output/index.js';

export interface ProjectOption extends JsonOption {
  project?: string;
}

/** The command did its work, and found something that a person must look at. */
export const NEEDS_ATTENTION = 4;
