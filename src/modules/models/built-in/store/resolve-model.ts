import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fieldsOf, itemsOf, parseJson } from '../../../../common/untrusted-json.js';
import type { BuiltInModel } from '../../../policy/index.js';
import { ModelFailure } from '../../model-failure.js';
import {
  familyOf,
  type ModelConfig,
  type ModelRole,
  roleOf,
  UnsupportedModel,
} from '../graph/architecture.js';
import { poolsFirstToken } from '../inference/prepare-model.js';
import { CATALOGUE } from './catalogue.js';
import type { Hub } from './hub.js';
import {
  localCloneFolder,
  FILES,
  hashesIn,
  REQUIRED_FILES,
  revisionOfClone,
} from './model-files.js';

const HUB_TIMEOUT_MS = 20_000;
/** The steps of a sentence-transformers model, of which only these are run here. */
const STEPS_FILE = 'modules.json';
const SUPPORTED_STEP = /\.(Transformer|Pooling|Normalize)$/;

export interface ModelName {
  model: string;
  /** A commit, branch or tag. */
  revision?: string;
}

interface Repository {
  has(name: string): boolean;
  read(name: string): Promise<unknown>;
  pin(): Promise<BuiltInModel>;
}

/** Pins a model from the catalogue, from a copy in the folder of models, or from the hub. */
export async function resolveModel(
  name: ModelName,
  role: ModelRole | undefined,
  { directory, hub }: { directory: string; hub: Hub },
): Promise<BuiltInModel> {
  const { model, revision } = name;
  try {
    const known = CATALOGUE.find(
      (each) => each.model === model && each.revision === (revision ?? each.revision),
    );
    if (known) {
      requireRole(known.role, role);
      return { model, revision: known.revision, sha256: known.sha256 };
    }
    const folder = localCloneFolder(directory, model);
    const isCopied = revision === undefined && existsSync(join(folder, FILES.config));
    const repository = isCopied ? inFolder(model, folder) : await onHub(name, hub);
    await requireSupport(repository, role);
    return await repository.pin();
  } catch (error) {
    if (!(error instanceof UnsupportedModel || error instanceof ModelFailure)) throw error;
    const kind = error instanceof ModelFailure ? error.kind : 'refused';
    throw new ModelFailure(kind, `${model} cannot be used. ${error.message}`);
  }
}

async function requireSupport(repository: Repository, role?: ModelRole): Promise<void> {
  const missing = REQUIRED_FILES.find((file) => !repository.has(file));
  if (missing) throw new UnsupportedModel(`It has no ${missing}.`);
  const read = async (file: string) => (repository.has(file) ? repository.read(file) : undefined);
  const config = fieldsOf(await read(FILES.config)) as unknown as ModelConfig;
  familyOf(config);
  requireRole(roleOf(config), role);
  poolsFirstToken(fieldsOf(await read(FILES.pooling)));
  const steps = itemsOf(await read(STEPS_FILE)).map((step) => String(fieldsOf(step).type));
  const other = steps.find((step) => !SUPPORTED_STEP.test(step));
  if (other) throw new UnsupportedModel(`Its step ${other} is not supported.`);
}

function requireRole(actual: ModelRole, wanted = actual): void {
  if (actual !== wanted) throw new UnsupportedModel(`Its role is ${actual}, not ${wanted}.`);
}

function inFolder(model: string, folder: string): Repository {
  return {
    has: (name) => existsSync(join(folder, name)),
    read: async (name) => parseJson(await readFile(join(folder, name), 'utf8')),
    pin: async () => {
      const hashes = await hashesIn(folder);
      return { model, revision: revisionOfClone(hashes), sha256: hashes[FILES.weights] ?? '' };
    },
  };
}

async function onHub({ model, revision = 'main' }: ModelName, hub: Hub): Promise<Repository> {
  const signal = AbortSignal.timeout(HUB_TIMEOUT_MS);
  const { commit, files } = await hub.describe({ model, revision }, signal);
  const pinned = { model, revision: commit };
  return {
    has: (name) => files.includes(name),
    read: (name) => hub.readJson(pinned, name, signal),
    pin: async () => ({ ...pinned, sha256: await hub.hashOf(pinned, FILES.weights, signal) }),
  };
}
