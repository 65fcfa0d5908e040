import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprint } from '../../../../common/hashing.js';
import type { BuiltInModel } from '../../../policy/index.js';
import type { Precision } from '../inference/device.js';
import { knownModel } from './catalogue.js';

/** What is read of a model's repository. The weights come last, as they take longest to fetch. */
export const FILES = {
  config: 'config.json',
  tokenizer: 'tokenizer.json',
  pooling: '1_Pooling/config.json',
  limits: 'sentence_bert_config.json',
  weights: 'model.safetensors',
} as const;

export const REQUIRED_FILES: string[] = [FILES.config, FILES.tokenizer, FILES.weights];

/** Raise it when the same files give another graph or description. */
const PREPARED_VERSION = 3;

export const COMMIT = /^[\da-f]{40}$/;
const NAME = /^[a-z\d][\w.-]*\/[a-z\d][\w.-]*$/i;

/** Where a person may put a copy of the model's repository. Nothing in it is ever changed. */
export function localCloneFolder(directory: string, model: string): string {
  if (!NAME.test(model)) throw new Error('A model is named publisher/name.');
  return join(directory, model);
}

/** Where one revision is downloaded and prepared. */
export function revisionFolder(directory: string, { model, revision }: BuiltInModel): string {
  if (!COMMIT.test(revision)) throw new Error('A revision is 40 hexadecimal digits.');
  return `${localCloneFolder(directory, model)}@${revision}`;
}

export function preparedPath(directory: string, pin: BuiltInModel, precision: Precision): string {
  const name = `prepared-${PREPARED_VERSION}-${precision}-${pin.sha256.slice(0, 16)}.bin`;
  return join(revisionFolder(directory, pin), name);
}

/** The files to fetch. Outside the catalogue, only the revision pins the small ones. */
export function expectedFiles(pin: BuiltInModel): { name: string; sha256?: string }[] {
  const known = knownModel(pin);
  const hashes: Partial<Record<string, string>> = { ...known?.files, [FILES.weights]: pin.sha256 };
  return Object.values(FILES)
    .map((name) => ({ name, sha256: hashes[name] }))
    .filter(({ sha256 }) => !known || sha256);
}

/** Resolves to undefined if there is no such file. */
export async function hashOfFile(path: string, signal?: AbortSignal): Promise<string | undefined> {
  if (sizeOf(path) === undefined) return undefined;
  const hash = createHash('sha256');
  for await (const part of createReadStream(path, { signal, highWaterMark: 2 ** 20 })) {
    hash.update(part as Buffer);
  }
  return hash.digest('hex');
}

export async function hashesIn(
  folder: string,
  signal?: AbortSignal,
): Promise<Partial<Record<string, string>>> {
  const hashes: Partial<Record<string, string>> = {};
  for (const name of Object.values(FILES)) {
    hashes[name] = await hashOfFile(join(folder, name), signal);
  }
  return hashes;
}

/** A folder has no commit, so a digest of its files stands for one. */
export function revisionOfClone(hashes: Partial<Record<string, string>>): string {
  return fingerprint(hashes).slice(0, 40);
}

/** Undefined if there is no such file, or it cannot be reached. */
export function sizeOf(path: string): number | undefined {
  try {
    return statSync(path).size;
  } catch {
    return undefined;
  }
}
