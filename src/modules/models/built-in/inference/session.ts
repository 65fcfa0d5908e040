import { InferenceSession } from 'onnxruntime-node';
import type { Device } from './device.js';

export interface SessionOptions {
  /** The cores that one run may use. */
  threads: number;
  device: Device;
}

/** Rejects if the device is not there. The runtime does not fall back to the CPU in its place. */
export async function openSession(
  graph: Uint8Array,
  { threads, device }: SessionOptions,
): Promise<InferenceSession> {
  try {
    return await InferenceSession.create(graph, {
      executionProviders: [device],
      intraOpNumThreads: threads,
      interOpNumThreads: 1,
      logSeverityLevel: 4,
      // Threads that spin while they wait would take the cores from Postgres and the main thread.
      extra: { session: { intra_op: { allow_spinning: '0' } } },
    });
  } catch (cause) {
    if (device === 'cpu') throw cause;
    // The runtime's message names paths of this machine, and reports quote this one.
    throw new Error(
      `FOOTNOTE_MODEL_DEVICE is ${device}, but ONNX Runtime cannot use that device here. ` +
        'Install its libraries, or unset the variable to use the CPU.',
      { cause },
    );
  }
}
