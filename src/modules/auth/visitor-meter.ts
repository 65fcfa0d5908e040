import { extensionPoint } from '../../common/extension-point.js';
import type { Principal } from './principal.js';

export interface Meter {
  /** Counts one route or root field. It throws the refusal. */
  count(visitor: Principal): Promise<void>;
}

/** A limit on some of a widget's visitors, which is met before the limit that they all share. */
export const VisitorMeter = extensionPoint<Meter>();
