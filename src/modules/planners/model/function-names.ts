import { sha256 } from '../../../common/hashing.js';
import type { ToolDescription } from '../planner.js';
import { SUBMIT_REPORT } from './submit-report.js';

/** A function's name may hold no dot, so `memory.write` is offered as `memory_write`. */
export function functionName(tool: string, tools: ToolDescription[]): string {
  const name = legal(tool);
  const taken =
    name === SUBMIT_REPORT ||
    (name !== tool && tools.some((other) => other.name !== tool && legal(other.name) === name));
  return taken ? `${name.slice(0, 55)}_${sha256(tool).slice(0, 8)}` : name;
}

/** An unknown name passes through, for the policy gate to refuse. */
export function toolName(called: string, tools: ToolDescription[]): string {
  return (
    tools.find(({ name }) => functionName(name, tools) === called)?.name ?? called.slice(0, 64)
  );
}

function legal(name: string): string {
  return name.replace(/[^\w-]/g, '_').slice(0, 64) || '_';
}
