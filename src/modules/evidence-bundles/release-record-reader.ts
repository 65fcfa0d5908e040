import { Injectable } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { canonicalJson } from '../../common/hashing.js';
import {
  granteeOf,
  DecisionSource,
  type MODEL_KINDS,
  type ModelConfiguration,
  ReleaseRepository,
} from '../policy/index.js';
import type { RunRow, Task } from '../tasks/index.js';
import { abridgePolicy } from './abridge-policy.js';
import type { ReleaseRecord } from './format/records.js';

type ModelNames = Record<(typeof MODEL_KINDS)[number], string | null> &
  Pick<ModelConfiguration, 'builtIn' | 'ranker'>;

/** Reads the releases that a task ran under, each with its policy and the gate's decision on it. */
@Injectable()
export class ReleaseRecordReader {
  constructor(
    private readonly releases: ReleaseRepository,
    private readonly discovery: DiscoveryService,
  ) {}

  /** A task has several releases only if one was rolled back between two of its runs. */
  read(task: Task, runs: RunRow[]): Promise<ReleaseRecord[]> {
    const uses = [{ releaseId: task.releaseId, startedAt: task.createdAt }, ...runs];
    const lastUse = new Map(uses.map(({ releaseId, startedAt }) => [releaseId, startedAt]));
    return Promise.all([...lastUse].map(([releaseId, at]) => this.record(task, releaseId, at)));
  }

  private async record(
    { caller, request }: Task,
    releaseId: string,
    at: Date,
  ): Promise<ReleaseRecord & { models: ModelNames }> {
    const { policyBundleId, models } = await this.releases.load(releaseId);
    const content = await this.releases.bundleAsStored(policyBundleId);
    const grantee = granteeOf(caller, request.corpusScope);
    const policyBundle = abridgePolicy(content, grantee);
    const [gate] = DecisionSource.find(this.discovery);
    return {
      releaseId,
      models: {
        chat: models.chat?.model ?? null,
        rewrite: models.rewrite?.model ?? null,
        embedding: models.embedding?.model ?? null,
        rerank: models.rerank?.model ?? null,
        builtIn: models.builtIn,
        ranker: models.ranker,
      },
      decision: (await gate?.decisionFor(releaseId, at)) ?? null,
      policyBundleId,
      abridged: canonicalJson(policyBundle) !== canonicalJson(content),
      policyBundle,
    };
  }
}
