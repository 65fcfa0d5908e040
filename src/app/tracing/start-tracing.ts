import { Logger } from '@nestjs/common';
import { diag, type DiagLogger, DiagLogLevel } from '@opentelemetry/api';
import { OTLPTraceExporter as JsonExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { OTLPTraceExporter as ProtobufExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import {
  defaultResource,
  detectResources,
  envDetector,
  resourceFromAttributes,
} from '@opentelemetry/resources';
import { BatchSpanProcessor, NodeTracerProvider } from '@opentelemetry/sdk-trace-node';
import type { FastifyInstance } from 'fastify';
import { within } from '../../common/deadline.js';
import { agentThrough, proxyFor } from '../../common/http/proxy.js';
import { newId } from '../../common/ids.js';
import type { RoleName } from '../../common/process-role.js';
import { PRODUCT_VERSION } from '../../common/product.js';
import { recordSpansWith } from '../../common/tracing.js';
import { traceRequests } from './request-spans.js';
import type { TracingSettings } from './tracing.settings.js';

const FLUSH_TIMEOUT_MS = 1000;
const logger = new Logger('Tracing');

/** Loaded only when tracing is configured. Returns the function that sends the last spans. */
export function startTracing(
  { protocol, endpoint, tracesEndpoint }: TracingSettings,
  role: RoleName,
  server: FastifyInstance,
): () => Promise<void> {
  diag.setLogger(warningLogger(), DiagLogLevel.WARN);
  const identity = resourceFromAttributes({
    'service.name': 'footnote',
    'service.version': PRODUCT_VERSION,
    'service.instance.id': newId('process'),
    'footnote.role': role,
  });
  const collector = new URL(tracesEndpoint ?? endpoint ?? '');
  const proxy = proxyFor(collector);
  const proxyOptions = proxy && {
    httpAgentOptions: () => agentThrough(proxy, { tunnel: collector.protocol === 'https:' }),
  };
  const exporter =
    protocol === 'http/json' ? new JsonExporter(proxyOptions) : new ProtobufExporter(proxyOptions);
  const provider = new NodeTracerProvider({
    resource: defaultResource()
      .merge(identity)
      .merge(detectResources({ detectors: [envDetector] })),
    spanProcessors: [new BatchSpanProcessor(exporter)],
  });
  provider.register();
  const tracer = provider.getTracer('footnote', PRODUCT_VERSION);
  recordSpansWith(tracer);
  traceRequests(server, tracer);
  return () =>
    within(FLUSH_TIMEOUT_MS, provider.shutdown()).catch((error: unknown) =>
      logger.warn({ msg: 'The last spans were not exported', error }),
    );
}

function warningLogger(): DiagLogger {
  const warn = (detail: string) => logger.warn({ msg: 'Tracing met a fault', detail });
  return { error: warn, warn, info: warn, debug: warn, verbose: warn };
}
