import type { LoggerService } from '@nestjs/common';
import { type Level, type Logger, pino, stdTimeFunctions } from 'pino';

/** Nest announces every module and route at start. */
const MUTED_CONTEXTS = new Set([
  'NestFactory',
  'NestApplication',
  'InstanceLoader',
  'RoutesResolver',
  'RouterExplorer',
  'GraphQLModule',
]);

/** Backs Nest's `Logger`. Log a sentence, or `{ msg, error, ...ids }`. */
export class JsonLogger implements LoggerService {
  private readonly sink: Logger;

  constructor(level: string) {
    this.sink = pino({
      level,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { error: describeError, err: describeError },
    });
  }

  log(entry: unknown, ...rest: unknown[]): void {
    if (!MUTED_CONTEXTS.has(String(rest.at(-1)))) this.write('info', entry, rest);
  }

  debug(entry: unknown, ...rest: unknown[]): void {
    this.write('debug', entry, rest);
  }

  warn(entry: unknown, ...rest: unknown[]): void {
    this.write('warn', entry, rest);
  }

  error(entry: unknown, ...rest: unknown[]): void {
    this.write('error', entry, rest);
  }

  private write(level: Level, entry: unknown, rest: unknown[]): void {
    const context = rest.at(-1);
    if (entry instanceof Error) this.sink[level]({ context, error: entry }, 'Unexpected error');
    else if (typeof entry === 'object') this.sink[level]({ context, ...entry });
    else this.sink[level]({ context, msg: entry });
  }
}

/**
 * Drivers attach a statement's parameters to their errors, and parsers quote their input. So only
 * these fields are kept, and quoted text is left out unless it is a bare name.
 */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  return {
    type: error.constructor.name,
    code: 'code' in error ? error.code : undefined,
    message: error.message.replace(
      /"(?![\w.]{1,63}")[^"]*"|("[\w.]+")/g,
      (_, name?: string) => name ?? '"…"',
    ),
    at: error.stack
      ?.split('\n')
      .filter((line) => line.startsWith('    at '))
      .slice(0, 6)
      .map((line) => line.slice(7)),
  };
}
