import { Injectable } from '@nestjs/common';
import { activeTraceparent } from '../../common/tracing.js';
import type { ToolOutcome } from '../planners/index.js';
import type { HttpTool } from '../policy/index.js';
import type { Passage } from '../retrieval/index.js';
import { readAround } from './built-in/read-around.js';
import { outcomeOf } from './call-result.js';
import { EffectRunner } from './effects/effect-runner.js';
import { effectToken } from './effects/effect.js';
import { HttpTools } from './http/http-tools.js';
import { RunFence } from './run-fence.js';
import type { ToolStep } from './tool-step.js';

/** The run's view of the documents, which the built-in tools widen. */
export interface Library {
  passages: readonly Passage[];
  /** Both add to the evidence, and give the passages that were not in it before. */
  search(query: string): Promise<Passage[]>;
  add(passages: Passage[]): Passage[];
}

type HostOutcome = ToolOutcome | { status: 'unknown'; code: string };

const SIMULATED: ToolOutcome = { status: 'succeeded', output: { simulated: true } };

/** Every call starts behind the fence, so none starts once its task is cancelling or over. */
@Injectable()
export class ToolHost {
  constructor(
    private readonly fence: RunFence,
    private readonly effects: EffectRunner,
    private readonly http: HttpTools,
  ) {}

  async call(step: ToolStep, library: Library, signal: AbortSignal): Promise<HostOutcome> {
    const { task, tool, call, entry, simulated, recordedOutcome } = step;
    if (tool.effectful && !simulated) {
      const result = await this.effects.perform(step, tool);
      return result.status === 'unknown'
        ? { status: 'unknown', code: result.code }
        : outcomeOf(result);
    }
    await this.fence.record(task, entry);
    step.onStart();
    if (tool.effectful) return recordedOutcome ?? SIMULATED;
    if (tool.url !== null) return recordedOutcome ?? this.lookUp(step, tool, signal);
    switch (tool.name) {
      case 'search':
        return added(await library.search((call.input as { query: string }).query));
      case 'read':
        return read(library, call.input as { chunkId: string });
    }
  }

  /** A call that changes nothing has no effect to be unsure of, so it simply fails. */
  private async lookUp({ task, step, call }: ToolStep, tool: HttpTool, signal: AbortSignal) {
    const timeout = AbortSignal.timeout(tool.timeoutMs);
    const result = await this.http.call(tool, {
      token: effectToken(task.id, step),
      input: call.input,
      traceparent: activeTraceparent(task.traceparent),
      signal: AbortSignal.any([signal, timeout]),
    });
    signal.throwIfAborted();
    return outcomeOf(result);
  }
}

function read(library: Library, { chunkId }: { chunkId: string }): ToolOutcome {
  const around = readAround(library.passages, chunkId);
  if (around) return added(library.add(around));
  return { status: 'failed', code: 'UNKNOWN_PASSAGE', message: 'No passage shown has this id.' };
}

function added(passages: Passage[]): ToolOutcome {
  const newPassages = passages.map(({ chunkId }) => chunkId);
  return { status: 'succeeded', output: { newPassages } };
}
