import type { Command } from 'commander';
import type { Schema, ServiceClient } from '../client/index.js';
import { BAD_VERDICT } from '../exit-codes.js';
import { numberBetween, positiveInteger } from '../options.js';
import type { JsonOption } from '../output/index.js';
import { poll } from '../poll.js';

type Decision = Schema<'ReleaseDecision'>;

export interface GateOptions
  extends
    JsonOption,
    Omit<Schema<'PromoteReleaseInput'>, 'buildTests' | 'expectedActiveReleaseId'> {
  testReport?: string;
  wait: boolean;
}

export function withGateOptions(command: Command, canaryPercent: number): Command {
  const ratio = numberBetween(1, 1e6);
  return command
    .option(
      '--canary-percent <percent>',
      'the share of new tasks for a canary',
      numberBetween(0, 50),
      canaryPercent,
    )
    .option('--canary-tasks <count>', 'how many tasks the canary must serve', positiveInteger)
    .option('--canary-seconds <count>', 'how long it has for them', positiveInteger)
    .option('--max-latency-ratio <times>', 'how much slower it may be', ratio)
    .option('--max-cost-ratio <times>', 'how much dearer it may be', ratio)
    .option('--test-report <file>', "your build's test result, as JUnit XML")
    .option('--freeze-override <reason>', 'pass an error-budget freeze, on the record')
    .option('--no-wait', 'do not wait for the decision');
}

/** With `expectedActiveReleaseId`, it is refused if that would undo someone else's change. */
export async function promote(
  client: ServiceClient,
  { releaseId, expectedActiveReleaseId }: { releaseId: string; expectedActiveReleaseId?: string },
  options: GateOptions,
): Promise<Decision> {
  const { readTestReport } = await import('./test-report.js');
  const started = await client.post('/v1/releases/{releaseId}/promotion', {
    path: { releaseId },
    body: {
      expectedActiveReleaseId,
      canaryPercent: options.canaryPercent,
      canaryTasks: options.canaryTasks,
      canarySeconds: options.canarySeconds,
      maxLatencyRatio: options.maxLatencyRatio,
      maxCostRatio: options.maxCostRatio,
      buildTests: options.testReport ? await readTestReport(options.testReport) : undefined,
      freezeOverride: options.freezeOverride,
    },
  });
  return options.wait ? awaitDecision(client, started.decisionId) : started;
}

export function readDecision(client: ServiceClient, decisionId: string): Promise<Decision> {
  return client.get('/v1/release-decisions/{decisionId}', { path: { decisionId } });
}

export function awaitDecision(client: ServiceClient, decisionId: string): Promise<Decision> {
  return poll(
    () => readDecision(client, decisionId),
    ({ stages }) => {
      const stage = stages.find(({ status }) => status === 'running');
      return stage !== undefined && `${stage.name}: ${stage.summary}`;
    },
  );
}

export function exitCodeOf({ status }: Decision): number {
  return status === 'refused' || status === 'rolled_back' ? BAD_VERDICT : 0;
}
