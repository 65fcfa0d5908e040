import { extensionPoint } from '../../../common/extension-point.js';
import { defineTopic } from '../../outbox/index.js';

export interface ReleaseDecided {
  decisionId: string;
  releaseId: string;
  status: 'promoted' | 'refused' | 'rolled_back';
  reasons: string[];
}

/** Published when the release gate reaches a decision, or an operator rolls a release back. */
export const RELEASE_DECIDED = defineTopic<ReleaseDecided>('release.decided');

/** What any asker may know of a decision. It names no project, suite, case or person. */
export interface DecisionSummary {
  decisionId: string;
  releaseId: string;
  /** `canary` while the release is still on trial. */
  status: string;
  reasons: string[];
  /** What was judged: the runner, policy bundle, retriever and so on. */
  versions: Record<string, string>;
  stages: { name: string; status: string }[];
  /** ISO 8601. */
  decidedAt: string | null;
}

/** Marks the provider in `release-gate` that looks up decisions. */
export const DecisionSource = extensionPoint<{
  /** The decision under which the release served tasks at this time. */
  decisionFor(releaseId: string, at: Date): Promise<DecisionSummary | null>;
}>();
