import { extensionPoint } from '../../common/extension-point.js';
import type { Principal } from './principal.js';

export interface Meter {
  /** Counts one route or root field, and throws if the visitor is over the limit. */
  count(visitor: Principal): Promise<void>;
}

/**
 * Marks a provider that limits single visitors. It runs before the limit that a widget's visitors
 * share.
 */
export const VisitorMeter = extensionPoint<Meter>();
