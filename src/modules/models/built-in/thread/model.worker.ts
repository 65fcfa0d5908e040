import { parentPort, workerData } from 'node:worker_threads';
import { LRUCache } from 'lru-cache';
import type { Transformer } from '../inference/transformer.js';
import { readPrepared } from '../store/prepared-file.js';
import type { ModelThreadData } from './model-thread.js';
import { type StepFault, type StepReply, type StepRequest, STEPS } from './steps.js';

/** Enough for the release in force and a candidate that changes some of its models. */
const MAX_LOADED_MODELS = 8;
/** Most passages fit, and time grows faster than length. The ranker's weights are fitted to this. */
const MAX_TOKENS = 256;

const DAMAGED: StepFault = { fault: 'damaged', reason: 'Its prepared file is damaged.' };

const { busy, ...sessionOptions } = workerData as ModelThreadData;
const loaded = new LRUCache<string, Transformer>({
  max: MAX_LOADED_MODELS,
  dispose: (model) => void model.release(),
});

parentPort?.on('message', (request: StepRequest) => {
  void perform(request).then((reply) => {
    Atomics.store(busy, 0, 0);
    Atomics.notify(busy, 0);
    parentPort?.postMessage(reply);
  });
});

async function perform({ path, step, input }: StepRequest): Promise<StepReply> {
  // Another thread may have failed on the file that this one loaded earlier.
  if (step === 'load' && loaded.has(path) && !readPrepared(path)) return DAMAGED;
  const model = loaded.get(path) ?? (await load(path));
  if ('fault' in model) return model;
  try {
    const before = model.runtimeMs;
    const output = await STEPS[step](model, input as never);
    return { output, runtimeSeconds: (sessionOptions.threads * (model.runtimeMs - before)) / 1000 };
  } catch (error) {
    // The message might quote the text.
    return { fault: 'failed', reason: (error as Error).name };
  }
}

async function load(path: string): Promise<Transformer | StepFault> {
  try {
    // On a platform that ONNX Runtime has no build for, it is this import that fails.
    const { Transformer } = await import('../inference/transformer.js');
    const prepared = readPrepared(path);
    if (!prepared) return DAMAGED;
    const model = await Transformer.of(prepared, { ...sessionOptions, maxTokens: MAX_TOKENS });
    loaded.set(path, model);
    return model;
  } catch (error) {
    const [reason = ''] = (error as Error).message.split('\n');
    return { fault: 'unloadable', reason };
  }
}
