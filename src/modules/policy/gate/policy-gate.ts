import { schemaViolation } from '../bundle/json-schema.js';
import type { PolicyBundle } from '../bundle/policy-bundle.js';
import { canAffordCall, type Spend } from './budget.js';
import { type Exposure, inputsNotFromAsker, isPromptedByDocument } from './data-flow.js';
import { type Grantee, isGranted } from './grants.js';
import { findTool, type Tool } from './tool-registry.js';

interface GateRequest {
  call: { tool: string; input: unknown };
  grantee: Grantee;
  exposure: Exposure;
  spend: Spend;
  /**
   * Planner steps left after the one that proposed the call. With none, its result could not be
   * used.
   */
  stepsLeft: number;
  /** Whether the task has made exactly this call before, with success. */
  repeated: boolean;
  /** Whether a person's approval of exactly this call is in force. */
  approved: boolean;
}

/** The message is for the planner. Only the code may enter a trace. */
export interface Refusal {
  verdict: 'refuse';
  code: string;
  message: string;
}

export type GateDecision =
  | { verdict: 'allow'; code: 'ALLOWED' | 'APPROVED'; tool: Tool }
  | { verdict: 'confirm'; code: 'APPROVAL_REQUIRED'; tool: Tool }
  | Refusal;

const refuse = (code: string, message: string): Refusal => ({ verdict: 'refuse', code, message });

/**
 * Decides whether a proposed tool call is allowed, refused or needs approval. It denies by default,
 * and checks approval last, so that no approval can lift a refusal.
 */
export function decideCall(bundle: PolicyBundle, request: GateRequest): GateDecision {
  const tool = findTool(bundle, request.call.tool);
  if (!tool) return refuse('UNKNOWN_TOOL', 'There is no such tool.');
  const refusal =
    checkSchema(tool, request) ??
    checkCapability(tool, request, bundle) ??
    checkRepetition(tool, request) ??
    checkDataFlow(tool, request) ??
    checkBudget(tool, request, bundle);
  if (refusal) return refusal;
  if (!tool.needsConfirmation) return { verdict: 'allow', code: 'ALLOWED', tool };
  if (request.approved) return { verdict: 'allow', code: 'APPROVED', tool };
  return { verdict: 'confirm', code: 'APPROVAL_REQUIRED', tool };
}

function checkSchema(tool: Tool, { call: { input } }: GateRequest): Refusal | null {
  if (Buffer.byteLength(JSON.stringify(input ?? null)) > tool.maxInputBytes) {
    return refuse('INPUT_TOO_LARGE', `Keep the input within ${tool.maxInputBytes} bytes.`);
  }
  const fault = schemaViolation(tool.inputSchema, input, 'input');
  return fault ? refuse('INVALID_INPUT', `${fault}.`) : null;
}

function checkCapability(tool: Tool, request: GateRequest, bundle: PolicyBundle): Refusal | null {
  if (isGranted(bundle, tool, request.grantee)) return null;
  return refuse('CAPABILITY_NOT_GRANTED', 'This task may not use this tool.');
}

function checkRepetition(tool: Tool, { repeated }: GateRequest): Refusal | null {
  return tool.effectful && repeated ? refuse('ALREADY_DONE', 'This call has been made.') : null;
}

function checkDataFlow(tool: Tool, { call, exposure }: GateRequest): Refusal | null {
  const isHarmless = tool.url === null && !tool.effectful;
  if (!isHarmless && isPromptedByDocument(tool.name, exposure)) {
    return refuse('PROMPTED_BY_DOCUMENT', 'A document names this tool, and the asker did not.');
  }
  if (tool.url === null) return null;
  if (exposure.restricted && tool.clearance !== 'restricted') {
    return refuse(
      'RESTRICTED_DATA',
      'This task has seen documents that this tool may not receive.',
    );
  }
  if (tool.needsConfirmation) return null;
  const untrusted = inputsNotFromAsker(tool, call.input as object, exposure.question);
  if (untrusted.length === 0) return null;
  return refuse('UNTRUSTED_INPUT', `Take ${untrusted.join(', ')} word for word from the question.`);
}

function checkBudget(
  tool: Tool,
  { spend, stepsLeft }: GateRequest,
  bundle: PolicyBundle,
): Refusal | null {
  if (stepsLeft > 0 && canAffordCall(spend, bundle.budgets, tool.costPerCall)) return null;
  return refuse('OVER_BUDGET', 'The budget allows no such call. Report what you have.');
}
