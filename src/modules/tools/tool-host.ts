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

/** A run's evidence, as the built-in tools `search` and `read` see and extend it. */
export interface EvidenceAccess {
  passages: readonly Passage[];
  /** Both add to the evidence, and give the passages that were not in it before. */
  search(query: string): Promise<Passage[]>;
  add(passages: Passage[]): Passage[];
}

type HostOutcome = ToolOutcome | { status: 'unknown'; code: string };

const SIMULATED: ToolOutcome = { status: 'succeeded', output: { simulated: true } };

/**
 * Makes tool calls. Each first checks the run's lease, so none starts once its task is cancelling
 * or terminal.
 */
@Injectable()
export class ToolHost {
  constructor(
    private readonly fence: RunFence,
    private readonly effects: EffectRunner,
    private readonly http: HttpTools,
  ) {}

  async call(step: ToolStep, evidence: EvidenceAccess, signal: AbortSignal): Promise<HostOutcome> {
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
    if (tool.url !== null) return recordedOutcome ?? this.callReadOnlyTool(step, tool, signal);
    switch (tool.name) {
      case 'search':
        return added(await evidence.search((call.input as { query: string }).query));
      case 'read':
        return read(evidence, call.input as { chunkId: string });
    }
  }

  /** A read-only call has no side effect that could be unknown, so any error is a plain failure. */
  private async callReadOnlyTool(
    { task, step, call }: ToolStep,
    tool: HttpTool,
    signal: AbortSignal,
  ) {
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

function read(evidence: EvidenceAccess, { chunkId }: { chunkId: string }): ToolOutcome {
  const around = readAround(evidence.passages, chunkId);
  if (around) return added(evidence.add(around));
  return { status: 'failed', code: 'UNKNOWN_PASSAGE', message: 'No passage shown has this id.' };
}

function added(passages: Passage[]): ToolOutcome {
  const newPassages = passages.map(({ chunkId }) => chunkId);
  return { status: 'succeeded', output: { newPassages } };
}
