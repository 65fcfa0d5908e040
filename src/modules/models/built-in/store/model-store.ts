import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import pRetry from 'p-retry';
import { threadPool } from '../../../../common/thread-pool.js';
import type { BuiltInModel } from '../../../policy/index.js';
import { ModelFailure } from '../../model-failure.js';
import type { Precision } from '../inference/device.js';
import { isFolderLocked, withFolderLock } from './folder-lock.js';
import type { Hub } from './hub.js';
import {
  localCloneFolder,
  expectedFiles,
  FILES,
  hashesIn,
  hashOfFile,
  preparedPath,
  REQUIRED_FILES,
  revisionFolder,
  sizeOf,
} from './model-files.js';
import type { Preparation } from './prepare.worker.js';

const DOWNLOAD_RETRIES = { retries: 2, minTimeout: 250 };

/** The folder of models: it downloads them, checks them and prepares their graphs. */
export class ModelStore {
  /** Preparing takes a core and several times the model's size in memory. */
  private readonly oneAtATime = pLimit(1);

  constructor(
    readonly directory: string,
    private readonly hub: Hub,
    private readonly precision: Precision,
  ) {}

  preparedPath(pin: BuiltInModel): string {
    return preparedPath(this.directory, pin, this.precision);
  }

  isPrepared(pin: BuiltInModel): boolean {
    return existsSync(this.preparedPath(pin));
  }

  /** Read from the disk, so it covers the work of other processes too. */
  progress(pin: BuiltInModel): { receivedBytes: number; hasWeights: boolean; isLocked: boolean } {
    const folder = revisionFolder(this.directory, pin);
    const sizes = expectedFiles(pin).map(
      ({ name }) => sizeOf(join(folder, name)) ?? sizeOf(join(folder, `${name}.part`)) ?? 0,
    );
    const copied = existsSync(join(localCloneFolder(this.directory, pin.model), FILES.weights));
    const receivedBytes = sizes.reduce((sum, size) => sum + size, 0);
    return {
      receivedBytes,
      hasWeights: existsSync(join(folder, FILES.weights)) || (copied && receivedBytes === 0),
      isLocked: isFolderLocked(folder),
    };
  }

  /** Resolves once the model is prepared, by this process or by another. */
  async obtain(pin: BuiltInModel, stop: AbortSignal): Promise<void> {
    if (this.isPrepared(pin)) return;
    await withFolderLock(revisionFolder(this.directory, pin), stop, async (signal) => {
      if (this.isPrepared(pin)) return;
      const folder = (await this.matchingClone(pin, signal)) ?? (await this.download(pin, signal));
      const preparation = { folder, target: this.preparedPath(pin), precision: this.precision };
      await this.oneAtATime(() => prepare(preparation, signal));
    });
  }

  async discardPrepared(pin: BuiltInModel): Promise<void> {
    await rm(this.preparedPath(pin), { force: true });
  }

  private async matchingClone(pin: BuiltInModel, signal: AbortSignal): Promise<string | null> {
    const folder = localCloneFolder(this.directory, pin.model);
    const hashes = await hashesIn(folder, signal);
    const matches = expectedFiles(pin).every(({ name, sha256 }) =>
      sha256
        ? hashes[name] === sha256
        : !REQUIRED_FILES.includes(name) || hashes[name] !== undefined,
    );
    return matches ? folder : null;
  }

  private async download(pin: BuiltInModel, signal: AbortSignal): Promise<string> {
    const folder = revisionFolder(this.directory, pin);
    for (const file of expectedFiles(pin)) {
      const path = join(folder, file.name);
      if (file.sha256 && (await hashOfFile(path, signal)) === file.sha256) continue;
      await rm(path, { force: true });
      const found = await pRetry(() => this.hub.download(pin, file, path, signal), {
        ...DOWNLOAD_RETRIES,
        signal,
        shouldRetry: ({ error }) => error instanceof ModelFailure && error.kind === 'down',
      });
      if (!found && (file.sha256 || REQUIRED_FILES.includes(file.name))) {
        throw new ModelFailure('refused', `The hub has no ${file.name} at the pinned revision.`);
      }
    }
    return folder;
  }
}

/** Each model gets a thread of its own, whose memory is given back as soon as it ends. */
async function prepare(preparation: Preparation, signal: AbortSignal): Promise<void> {
  const file = new URL('./prepare.worker.js', import.meta.url);
  const thread = threadPool<Preparation, undefined>(file, { maxThreads: 1 });
  try {
    await thread.run(preparation, { signal });
  } finally {
    await thread.destroy();
  }
}
