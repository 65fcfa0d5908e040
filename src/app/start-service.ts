import { Logger } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { within } from '../common/deadline.js';
import { CorsSettings } from '../common/http/cors.settings.js';
import { JsonLogger } from '../common/logging/json-logger.js';
import { LogSettings } from '../common/logging/log.settings.js';
import { OperatorError } from '../common/operator-error.js';
import type { RoleName } from '../common/process-role.js';
import { declaredSettings, readSettings } from '../common/settings/setting.js';
import { WorkSettings } from '../common/work.settings.js';
import { WidgetsService } from '../modules/widgets/index.js';
import { AppModule } from './app.module.js';
import { allowOrigins } from './cors.js';
import { createHttpServer } from './http-server.js';
import { serveApiDescription } from './openapi.js';
import { ServerSettings } from './server.settings.js';
import { TracingSettings } from './tracing/tracing.settings.js';

/**
 * Time allowed after the drain, to hand back runs and to close connections to servers that may be
 * down.
 */
const CLOSING_MS = 4000;

export interface RunningService {
  url: string;
  stop(): Promise<void>;
}

export async function startService(role: RoleName): Promise<RunningService> {
  for (const settings of declaredSettings.keys()) readSettings(settings);
  const { level } = readSettings(LogSettings);
  const logger = new Logger('Footnote');
  const server = createHttpServer(role, level === 'debug');
  const tracing = readSettings(TracingSettings);
  const stopTracing = tracing.enabled
    ? (await import('./tracing/start-tracing.js')).startTracing(tracing, role, server.getInstance())
    : undefined;
  const app = await NestFactory.create<NestFastifyApplication>(AppModule.for(role), server, {
    // Nest would log a failed start with its stack, and the caller prints it better.
    logger: false,
    abortOnError: false,
    // Fastify reads JSON. Nest would add forms, and so misread what `curl -d` sends.
    bodyParser: false,
  });
  app.useLogger(new JsonLogger(level));
  allowOrigins(server.getInstance(), readSettings(CorsSettings), app.get(WidgetsService));
  if (role !== 'worker') serveApiDescription(app);

  const stop = async () => {
    await within(app.get(WorkSettings).drainMs + CLOSING_MS, app.close()).catch((error: unknown) =>
      logger.warn({ msg: 'Stopped without closing everything', error }),
    );
    await stopTracing?.();
  };
  try {
    await listen(app, readSettings(ServerSettings));
  } catch (error) {
    await stop();
    throw error;
  }
  const url = await app.getUrl();
  logger.log({ msg: 'Footnote is listening', url, role });
  return { url, stop };
}

async function listen(app: NestFastifyApplication, { host, port }: ServerSettings): Promise<void> {
  await app.init();
  try {
    await app.listen(port, host);
  } catch (error) {
    const code =
      error instanceof Error && 'syscall' in error && 'code' in error
        ? String(error.code)
        : undefined;
    if (code === undefined) throw error;
    throw new OperatorError(
      code === 'EADDRINUSE'
        ? `Port ${port} on ${host} is in use. Stop what holds it, or set PORT to another.`
        : `Cannot listen on ${host}:${port} (${code}). Check HOST and PORT.`,
    );
  }
}
