import { isDeepStrictEqual } from 'node:util';
import { fingerprint } from '../../../common/hashing.js';
import { assertThat } from './bundle-fault.js';
import type { EventRecord, ReleaseRecord, RunRecord, TaskRecord } from './records.js';

export function checkRuns(task: TaskRecord, events: EventRecord[], runs: RunRecord[]): void {
  const claims = events.filter(({ type }) => type === 'task.claimed').map(({ data }) => data.runId);
  const runIds = runs.map(({ runId }) => runId);
  assertThat(
    isDeepStrictEqual(runIds, claims) && (runIds.at(-1) ?? null) === task.runId,
    'RUN_MISMATCH',
    'The runs are not those that claimed the task.',
  );
  for (const { runId, corpusVersion } of runs)
    assertThat(
      corpusVersion === task.corpusVersion,
      'RUN_MISMATCH',
      `${runId} searched another corpus version.`,
    );
}

export function checkReleases(runs: RunRecord[], releases: ReleaseRecord[]): void {
  for (const run of runs) {
    const release = releases.find(({ releaseId }) => releaseId === run.releaseId);
    assertThat(
      release?.policyBundleId === run.policyBundleId,
      'RUN_MISMATCH',
      `The release and policy bundle of ${run.runId} are missing.`,
    );
  }
  for (const { releaseId, policyBundleId, policyBundle, abridged } of releases) {
    assertThat(
      abridged || policyBundleId === `policy-${fingerprint(policyBundle)}`,
      'RUN_MISMATCH',
      `The policy bundle of ${releaseId} does not match its id.`,
    );
  }
}
