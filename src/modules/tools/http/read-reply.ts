import type { Exchange } from '../../../common/http/exchange.js';
import { parseJson } from '../../../common/untrusted-json.js';
import { type HttpTool, schemaViolation } from '../../policy/index.js';
import type { CallResult, Settlement } from '../call-result.js';

/** These say that the call may be under way, so they are no promise that nothing happened. */
const INCONCLUSIVE_STATUSES = [408, 409];

const jsonIn = (body: Buffer): unknown => parseJson(new TextDecoder().decode(body));
const unknown = (code: string): CallResult => ({ status: 'unknown', code });

export function readCallReply(tool: HttpTool, input: unknown, reply: Exchange): CallResult {
  if (reply.kind === 'unsent') return { status: 'failed', code: 'TOOL_UNREACHABLE' };
  if (reply.kind !== 'answered') return unknown('NO_REPLY');
  const { status, body } = reply;
  if (status >= 400 && status < 500 && !INCONCLUSIVE_STATUSES.includes(status)) {
    return { status: 'failed', code: `HTTP_${status}` };
  }
  if (status >= 300 || status === 202) return unknown(`HTTP_${status}`);
  if (body === null) return unknown('OUTPUT_TOO_LARGE');
  return checkOutput(tool, input, body.length === 0 ? null : jsonIn(body));
}

/**
 * Only an explicit status in a 200 reply counts, since a 404 could come from a proxy that lost its
 * route.
 */
export function readStatusReply(tool: HttpTool, input: unknown, reply: Exchange): Settlement {
  const answered = reply.kind === 'answered' && reply.status === 200 && reply.body;
  const reported: { status?: unknown; output?: unknown } = (answered && jsonIn(answered)) ?? {};
  if (reported.status === 'succeeded') return checkOutput(tool, input, reported.output ?? null);
  if (reported.status === 'failed') return { status: 'failed', code: 'REPORTED_FAILED' };
  return reported.status === 'absent' ? { status: 'absent' } : unknown('NO_STATUS');
}

function checkOutput(tool: HttpTool, input: unknown, output: unknown): CallResult {
  if (output === undefined || schemaViolation(tool.outputSchema, output, 'output')) {
    return unknown('INVALID_OUTPUT');
  }
  if (schemaViolation(tool.postcondition, { input, output }, 'call'))
    return unknown('POSTCONDITION_FAILED');
  return { status: 'succeeded', output };
}
