import type { JsonOption } from '../output/index.js';

export interface ProjectOption extends JsonOption {
  project?: string;
}
