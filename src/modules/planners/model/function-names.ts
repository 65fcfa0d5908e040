import type { ToolDescription } from '../planner.js';

const LONGEST = 64;

/** `memory.write` is offered as `memory_write`. No bundle has two tools that are spelt alike so. */
export function functionName(tool: string): string {
  return tool.replace(/[^\w-]/g, '_').slice(0, LONGEST) || '_';
}

/** An unknown name passes through, for the policy gate to refuse. */
export function toolName(called: string, tools: ToolDescription[]): string {
  return tools.find(({ name }) => functionName(name) === called)?.name ?? called.slice(0, LONGEST);
}
