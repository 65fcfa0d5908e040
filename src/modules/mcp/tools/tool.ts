import type { ToolAnnotations } from '@modelcontextprotocol/server';
import type { Type } from '@nestjs/common';
import { validated } from '../../../common/api/validation.js';
import type { Principal } from '../../auth/index.js';

export interface Requester {
  caller: Principal;
  traceparent: string;
}

export interface Call extends Requester {
  /** Only if the client asked to be told. `progress` must rise each time. */
  onProgress?: (progress: { progress: number; message: string }) => Promise<void>;
}

interface ToolOf<Input, Output> {
  name: string;
  title: string;
  description: string;
  annotations: ToolAnnotations;
  input: Type<Input>;
  output: Type<Output>;
  run: (input: Input, call: Call) => Promise<NoInfer<Output>>;
}

export type Tool = ToolOf<unknown, unknown>;

export const READS: ToolAnnotations = { readOnlyHint: true, openWorldHint: false };

export function defineTool<Input extends object, Output>(tool: ToolOf<Input, Output>): Tool {
  return { ...tool, run: (input, call) => tool.run(validated(tool.input, input), call) };
}
