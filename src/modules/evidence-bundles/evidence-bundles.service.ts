import { createPublicKey, type KeyObject } from 'node:crypto';
import { Injectable, Logger } from '@nestjs/common';
import { Problem } from '../../common/problem.js';
import { PRODUCT_VERSION } from '../../common/product.js';
import type { Principal } from '../auth/index.js';
import { isTerminal, TaskQueries } from '../tasks/index.js';
import { BundlePayloadBuilder } from './bundle-payload-builder.js';
import { bytesIn, sealBag } from './format/bag.js';
import { BundleFault } from './format/bundle-fault.js';
import { BUNDLE_LIMITS, type BundleFiles, fitsLimits } from './format/bundle-files.js';
import { zipBundle } from './format/bundle-zip.js';
import { verifyBundle } from './format/verify-bundle.js';
import { SigningKeysService } from './keys/signing-keys.service.js';

/**
 * Builds and signs evidence bundles. They are made on request and never stored, so an erasure
 * leaves no copy behind.
 */
@Injectable()
export class EvidenceBundlesService {
  private readonly logger = new Logger(EvidenceBundlesService.name);

  constructor(
    private readonly tasks: TaskQueries,
    private readonly payload: BundlePayloadBuilder,
    private readonly keys: SigningKeysService,
  ) {}

  async issue(caller: Principal, taskId: string): Promise<Buffer> {
    const task = await this.tasks.get(caller, taskId);
    if (!isTerminal(task.status))
      throw Problem.conflict('TASK_NOT_ENDED', `The task is ${task.status}. Wait for it to end.`);
    const info = {
      'External-Identifier': task.id,
      'Bagging-Date': new Date().toISOString().slice(0, 10),
      'Bag-Software-Agent': `Footnote ${PRODUCT_VERSION}`,
    };
    const key = await this.keys.forSigning();
    const bag = sealBag(await this.payload.build(caller, task), info, key);
    this.assertVerifiable(task.id, bag, key);
    return zipBundle(bag, task.updatedAt);
  }

  /**
   * Runs the verifier on a new bundle, so that a history which the database has lost or corrupted
   * is never issued with a signature.
   */
  private assertVerifiable(taskId: string, bag: BundleFiles, key: KeyObject): void {
    if (!fitsLimits(bag.size, bytesIn(bag))) {
      const detail = `The cited documents come to over ${BUNDLE_LIMITS.mebibytes} MiB. Get the report and each document by itself.`;
      throw new Problem(422, 'EVIDENCE_TOO_LARGE', detail);
    }
    try {
      verifyBundle(bag, [createPublicKey(key)]);
    } catch (error) {
      if (!(error instanceof BundleFault)) throw error;
      this.logger.error({ msg: "A task's record is damaged", taskId });
      const detail = `The task's record is damaged, so it is not signed. ${error.message} Tell an operator.`;
      throw new Problem(503, 'EVIDENCE_DAMAGED', detail);
    }
  }
}
