import { Injectable, Logger } from '@nestjs/common';
import { exchange } from '../../../common/http/exchange.js';
import type { HttpTool } from '../../policy/index.js';
import type { CallResult, Settlement } from '../call-result.js';
import { readCallReply, readStatusReply } from './read-reply.js';

const STATUS_TIMEOUT_MS = 5000;
/** Room for what a status reply wraps around the output. */
const STATUS_ENVELOPE_BYTES = 1024;

interface HttpCall {
  token: string;
  input: unknown;
  traceparent: string;
  signal: AbortSignal;
}

/** Dials only the addresses in the registry. Nothing that a planner wrote enters a URL or header. */
@Injectable()
export class HttpTools {
  private readonly logger = new Logger(HttpTools.name);

  async call(tool: HttpTool, { token, input, traceparent, signal }: HttpCall): Promise<CallResult> {
    const headers = headersFor(tool);
    if (!headers) {
      this.logger.error({ msg: `A tool was not called: set ${tool.secret} on the workers` });
      return { status: 'failed', code: 'SECRET_NOT_SET' };
    }
    const reply = await exchange(new URL(tool.url), {
      headers: { ...headers, 'idempotency-key': token, traceparent },
      body: JSON.stringify(input),
      maxReplyBytes: tool.maxOutputBytes,
      signal,
    });
    return readCallReply(tool, input, reply);
  }

  async askStatus(tool: HttpTool, token: string, input: unknown): Promise<Settlement> {
    const headers = headersFor(tool);
    if (!headers || !tool.statusUrl) return { status: 'unknown', code: 'NO_STATUS' };
    const url = new URL(`${tool.statusUrl.replace(/\/$/, '')}/${token}`);
    const reply = await exchange(url, {
      headers,
      maxReplyBytes: tool.maxOutputBytes + STATUS_ENVELOPE_BYTES,
      signal: AbortSignal.timeout(STATUS_TIMEOUT_MS),
    });
    return readStatusReply(tool, input, reply);
  }
}

/** Null if the tool names a secret that this process lacks. */
function headersFor({ secret, version }: HttpTool): Record<string, string> | null {
  const headers = { accept: 'application/json', 'footnote-tool-version': version };
  if (secret === null) return headers;
  const value = process.env[secret]?.trim();
  return value ? { ...headers, authorization: `Bearer ${value}` } : null;
}
