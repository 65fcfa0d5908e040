import type { Transaction } from '../../common/database/index.js';
import { extensionPoint } from '../../common/extension-point.js';
import type { Task } from '../tasks/index.js';

export interface Observer {
  /** `ended` are the tasks whose reports go to the vault. `tx` holds their projects against erasure. */
  committing(tx: Transaction, ended: Task[]): Promise<void>;
}

/** Lets a later module write in the terminal commit. */
export const CommitObserver = extensionPoint<Observer>();
