import type { Command } from 'commander';
import type { DecisionView } from '../../modules/release-gate/api/decision.views.js';
import { segment, type ServiceClient } from '../client/index.js';
import { BLOCKED } from '../evaluation/outcome.js';
import { poll } from '../evaluation/poll.js';
import { numberBetween, positiveInteger } from '../options.js';
import type { JsonOption } from '../output/index.js';

export const DECISIONS = '/v1/release-decisions';

export interface GateOptions extends JsonOption {
  canary?: number;
  canaryTasks?: number;
  canarySeconds?: number;
  maxLatencyRatio?: number;
  maxCostRatio?: number;
  testReport?: string;
  overrideFreeze?: string;
  wait: boolean;
}

export function withGateOptions(command: Command, canaryPercent: number): Command {
  const ratio = numberBetween(1, 1e6);
  return command
    .option(
      '--canary <percent>',
      'the share of new tasks for a canary',
      numberBetween(0, 50),
      canaryPercent,
    )
    .option('--canary-tasks <count>', 'how many tasks the canary must serve', positiveInteger)
    .option('--canary-seconds <count>', 'how long it has for them', positiveInteger)
    .option('--max-latency-ratio <times>', 'how much slower it may be', ratio)
    .option('--max-cost-ratio <times>', 'how much dearer it may be', ratio)
    .option('--test-report <file>', "your build's test result, as JUnit XML")
    .option('--override-freeze <reason>', 'pass an error-budget freeze, on the record')
    .option('--no-wait', 'do not wait for the decision')
    .option('--json', 'print JSON');
}

/** With `expectedActiveReleaseId`, it is refused if that would undo someone else's change. */
export async function promote(
  client: ServiceClient,
  target: { releaseId: string; expectedActiveReleaseId?: string },
  options: GateOptions,
): Promise<DecisionView> {
  const { canaryTasks, canarySeconds, maxLatencyRatio, maxCostRatio, testReport } = options;
  const { readTestReport } = await import('./test-report.js');
  const begun = await client.post<DecisionView>(
    `/v1/releases/${segment(target.releaseId)}/promotion`,
    {
      expectedActiveReleaseId: target.expectedActiveReleaseId,
      canaryPercent: options.canary,
      canaryTasks,
      canarySeconds,
      maxLatencyRatio,
      maxCostRatio,
      buildTests: testReport && (await readTestReport(testReport)),
      freezeOverride: options.overrideFreeze,
    },
  );
  return options.wait ? awaitDecision(client, begun.decisionId) : begun;
}

export function awaitDecision(client: ServiceClient, decisionId: string): Promise<DecisionView> {
  return poll<DecisionView>(client, `${DECISIONS}/${segment(decisionId)}`, ({ stages }) => {
    const stage = stages.find(({ status }) => status === 'running');
    return stage !== undefined && `${stage.name}: ${stage.summary}`;
  });
}

export function exitCodeOf({ status }: DecisionView): number {
  return status === 'refused' || status === 'rolled_back' ? BLOCKED : 0;
}
