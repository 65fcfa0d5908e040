import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Database, batched } from '../../common/database/index.js';
import { within } from '../../common/deadline.js';
import { faultPoint } from '../../common/fault-points.js';
import {
  ArtifactStore,
  ArtifactVerifier,
  InvalidReport,
  type ProjectReport,
  type Report,
  type VerifiedArtifact,
} from '../artifacts/index.js';
import { runHoldsLease } from '../tasks/index.js';
import { RunInterrupted } from './run-failure.js';
import type { ClaimedTask, Run } from './run.js';

const WRITE_TIMEOUT_MS = 5000;
const WRITE_TRIES = 5;
const FIRST_PAUSE_MS = 100;

export function ownerOf({ id, runId, corpusVersion }: ClaimedTask) {
  return { taskId: id, runId, corpusVersion };
}

/** Writes a run's report to the artifact store, and reads it back. */
@Injectable()
export class RunArtifacts {
  private readonly writeFenced = batched(async (reports: readonly ProjectReport[]) => {
    await this.db.statement((tx) => this.store.write(tx, reports, runHoldsLease));
    return reports.map(() => undefined);
  });

  constructor(
    private readonly db: Database,
    private readonly store: ArtifactStore,
    private readonly verifier: ArtifactVerifier,
  ) {}

  /**
   * Retries while the store is slow. Every try uses the run's id as its key, so at most one report
   * is stored.
   */
  async write(run: Run, report: Report): Promise<void> {
    const { task, signal } = run;
    const tryOnce = async () => {
      await faultPoint('artifact.write', task.request.question);
      await this.writeFenced({ projectId: task.projectId, report });
    };
    for (let tries = 1; ; tries++) {
      try {
        await within(WRITE_TIMEOUT_MS, tryOnce());
        return;
      } catch (error) {
        if (tries === WRITE_TRIES) throw error;
        run.addToTrace({ step: 'degraded', code: 'ARTIFACT_STORE_SLOW' });
        await sleep(FIRST_PAUSE_MS * 2 ** tries, undefined, { signal });
      }
    }
  }

  async readBack({ task }: Run): Promise<VerifiedArtifact> {
    const artifact = await this.verifier.verify(task.projectId, ownerOf(task), task.corpora);
    if (!artifact) throw new RunInterrupted('RUN_SUPERSEDED');
    return artifact;
  }

  /** The artifact of an interrupted run, if it wrote one that passes verification. */
  findVerified(task: ClaimedTask): Promise<VerifiedArtifact | undefined> {
    return this.verifier
      .verify(task.projectId, ownerOf(task), task.corpora)
      .catch((error: unknown) => {
        if (error instanceof InvalidReport) return undefined;
        throw error;
      });
  }
}
