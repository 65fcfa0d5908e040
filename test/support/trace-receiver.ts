import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

export interface ReceivedSpan {
  name: string;
  traceId: string;
  spanId: string;
  parentSpanId?: string;
  failed: boolean;
  attributes: Record<string, unknown>;
  resource: Record<string, unknown>;
}

/** An OTLP/HTTP receiver on loopback. It reads JSON, and keeps protobuf as it came. */
export class TraceReceiver {
  readonly spans: ReceivedSpan[] = [];
  readonly exports: { path?: string; contentType?: string; body: Buffer }[] = [];
  private readonly server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => undefined);
    const contentType = request.headers['content-type'];
    if (body) this.exports.push({ path: request.url, contentType, body });
    if (body && contentType === 'application/json') this.spans.push(...spansIn(body));
    response.end();
  });

  static async start(): Promise<TraceReceiver> {
    const receiver = new TraceReceiver();
    await once(receiver.server.listen(0, '127.0.0.1'), 'listening');
    return receiver;
  }

  /** The settings that make a process export here, promptly. */
  get env(): Record<string, string> {
    return {
      OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`,
      OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
      OTEL_BSP_SCHEDULE_DELAY: '50',
    };
  }

  trace(traceId: string): ReceivedSpan[] {
    return this.spans.filter((span) => span.traceId === traceId);
  }

  async stop(): Promise<void> {
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
  }
}

type Attributes = { key: string; value: object }[];

interface TraceExport {
  resourceSpans: {
    resource: { attributes: Attributes };
    scopeSpans: {
      spans: (Pick<ReceivedSpan, 'name' | 'traceId' | 'spanId' | 'parentSpanId'> & {
        attributes: Attributes;
        status: { code: number };
      })[];
    }[];
  }[];
}

function spansIn(body: Buffer): ReceivedSpan[] {
  const { resourceSpans }: TraceExport = JSON.parse(body.toString());
  return resourceSpans.flatMap(({ resource, scopeSpans }) =>
    scopeSpans
      .flatMap(({ spans }) => spans)
      .map(({ attributes, status, ...span }) => ({
        ...span,
        failed: status.code === 2,
        attributes: plain(attributes),
        resource: plain(resource.attributes),
      })),
  );
}

function plain(attributes: Attributes): Record<string, unknown> {
  return Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));
}
