import {
  isJSONRPCRequest,
  isJSONRPCResponse,
  type JSONRPCMessage,
  type JSONRPCRequest,
  ProtocolErrorCode,
  ReadBuffer,
  type RequestId,
  SdkHttpError,
  serializeMessage,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client';
import { connectionFault, unreachable } from '../client/connection.js';
import { serviceKey, serviceUrl } from '../client/service-address.js';
import { printError } from '../output/index.js';

const NOT_FOOTNOTE = 'The reply is not one that Footnote gives. Check FOOTNOTE_URL.';
const CUT_SHORT =
  'The connection to Footnote was lost. A task goes on: ask again with the same idempotencyKey, or call get_task.';

/** Carries messages between a host and the service's `/mcp`, so both transports are one server. */
export class StdioBridge {
  private readonly url = serviceUrl();
  private readonly service = new StreamableHTTPClientTransport(new URL(`${this.url}/mcp`), {
    requestInit: { headers: { authorization: `Bearer ${serviceKey(this.url)}` } },
  });
  /** The requests that await a reply, each with the function that ends its wait. */
  private readonly pending = new Map<RequestId, () => void>();
  private readonly exchanges = new Set<Promise<void>>();

  /** Resolves once the host has closed its end and has had every reply. */
  async run(): Promise<void> {
    this.service.onmessage = (message) => this.toHost(message);
    await this.service.start();
    for await (const message of fromHost()) {
      const exchange = this.toService(message).finally(() => this.exchanges.delete(exchange));
      this.exchanges.add(exchange);
    }
    await Promise.all(this.exchanges);
    await this.service.close();
  }

  private async toService(message: JSONRPCMessage): Promise<void> {
    if (isJSONRPCRequest(message)) return this.request(message);
    // With no session, the service cannot tell which call is meant. Closing its stream does.
    if ('method' in message && message.method === 'notifications/cancelled')
      return this.pending.get(message.params?.requestId as RequestId)?.();
    await this.service.send(message).catch((error: unknown) => printError(this.explain(error)));
  }

  private request(request: JSONRPCRequest): Promise<void> {
    const { id } = request;
    const connection = new AbortController();
    const fail = (message: string) => {
      const error = { code: ProtocolErrorCode.InternalError, message };
      if (this.pending.has(id)) this.toHost({ jsonrpc: '2.0', id, error });
    };
    return new Promise((resolve) => {
      this.pending.set(id, () => {
        this.pending.delete(id);
        connection.abort();
        resolve();
      });
      this.service
        .send(request, {
          requestSignal: connection.signal,
          onRequestStreamEnd: () => fail(CUT_SHORT),
        })
        .catch((error: unknown) => fail(this.explain(error)));
    });
  }

  private toHost(message: JSONRPCMessage): void {
    process.stdout.write(serializeMessage(message));
    if (!isJSONRPCResponse(message) || message.id === undefined) return;
    const protocolVersion = 'result' in message && message.result.protocolVersion;
    if (typeof protocolVersion === 'string') this.service.setProtocolVersion(protocolVersion);
    this.pending.get(message.id)?.();
  }

  private explain(error: unknown): string {
    if (error instanceof TypeError) return unreachable(this.url, connectionFault(error)).message;
    if (!(error instanceof SdkHttpError)) return NOT_FOOTNOTE;
    const keyHint = error.status === 401 ? ' The key comes from FOOTNOTE_API_KEY.' : '';
    return `${this.url}/mcp answered ${error.status}: ${reasonIn(error.data.text)}${keyHint}`;
  }
}

/** A refusal is a problem, or from the protocol's own checks a JSON-RPC error. */
function reasonIn(body: unknown): string {
  try {
    const refusal = JSON.parse(String(body)) as { detail?: string; error?: { message?: string } };
    return refusal.detail ?? refusal.error?.message ?? NOT_FOOTNOTE;
  } catch {
    return NOT_FOOTNOTE;
  }
}

async function* fromHost(): AsyncGenerator<JSONRPCMessage> {
  const lines = new ReadBuffer();
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    lines.append(chunk);
    for (;;) {
      try {
        const message = lines.readMessage();
        if (!message) break;
        yield message;
      } catch {
        printError('A line of input was not a JSON-RPC message, and was skipped.');
      }
    }
  }
}
