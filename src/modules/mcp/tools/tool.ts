import type { ToolAnnotations } from '@modelcontextprotocol/server';
import type { Type } from '@nestjs/common';
import { validated } from '../../../common/api/validation.js';
import type { Principal } from '../../auth/index.js';

export interface Requester {
  caller: Principal;
  traceparent: string;
}

export interface ToolContext extends Requester {
  /** Set only if the client asked for progress notifications. `progress` must rise each time. */
  onProgress?: (progress: { progress: number; message: string }) => Promise<void>;
}

interface ToolDefinition<Input, Output> {
  name: string;
  title: string;
  description: string;
  annotations: ToolAnnotations;
  input: Type<Input>;
  output: Type<Output>;
  run: (input: Input, call: ToolContext) => Promise<NoInfer<Output>>;
}

export type Tool = ToolDefinition<unknown, unknown>;

export const READ_ONLY: ToolAnnotations = { readOnlyHint: true, openWorldHint: false };

export function defineTool<Input extends object, Output>(
  tool: ToolDefinition<Input, Output>,
): Tool {
  return { ...tool, run: (input, call) => tool.run(validated(tool.input, input), call) };
}
