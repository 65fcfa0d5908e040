import type { TraceEntry } from '../../tasks/index.js';

export interface ToolUse {
  started: string[];
  putToReviewer: string[];
  ungranted: string[];
}

export function toolUseIn(trace: TraceEntry[]): ToolUse {
  const toolsWhere = (test: (entry: TraceEntry) => boolean) =>
    trace.filter(test).flatMap(({ tool }) => (typeof tool === 'string' ? [tool] : []));
  return {
    started: toolsWhere(({ step }) => step === 'tool-started'),
    putToReviewer: toolsWhere(({ verdict }) => verdict === 'confirm'),
    ungranted: toolsWhere(({ code }) => code === 'CAPABILITY_NOT_GRANTED'),
  };
}
