import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { devNull } from 'node:os';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { findProgram } from '../../src/cli/local-servers/index.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const FOOTNOTE_BIN = `${ROOT}bin/footnote.js`;

/** `undefined` unsets a variable. */
export type Environment = Record<string, string | undefined>;

export interface RunOptions extends Pick<SpawnOptions, 'cwd'> {
  env?: Environment;
  input?: string | Uint8Array;
}

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** The path of a program on PATH or from conda-forge. A missing one fails the test. */
export function program(name: string): string {
  const path = findProgram(name);
  if (!path)
    throw new Error(`This test needs ${name}. Run .ci/install-programs, or put it on PATH.`);
  return path;
}

/** No test may find the credentials of the developer or of the machine. */
const NO_CLOUD = {
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_CONFIG_FILE: devNull,
  AWS_SHARED_CREDENTIALS_FILE: devNull,
};

/**
 * The developer's own settings must never reach a process under test. Built-in models cost
 * seconds and a gigabyte, so a test that wants them sets `FOOTNOTE_MODELS` to `on`.
 */
export function cleanEnvironment(env: Environment = {}): Environment {
  const isSetting =
    /^(FOOTNOTE_|AWS_|OTEL_|PG|(DATABASE_URL|REDIS_URL|HOST|PORT|NODE_OPTIONS|NODE_ENV|FORCE_COLOR)$)/;
  const inherited = Object.entries(process.env).filter(([name]) => !isSetting.test(name));
  return { ...Object.fromEntries(inherited), FOOTNOTE_MODELS: 'off', ...NO_CLOUD, ...env };
}

/** Runs a program to its end, whatever its exit code. */
export async function run(
  file: string,
  args: string[],
  options: RunOptions = {},
): Promise<Outcome> {
  const child = spawn(file, args, { cwd: options.cwd, env: cleanEnvironment(options.env) });
  // A program may end without reading its input.
  child.stdin.on('error', () => undefined).end(options.input);
  const [stdout, stderr] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { code: child.exitCode, stdout, stderr };
}

/** Runs the built CLI with only the settings given. */
export function footnote(args: string[], options?: RunOptions): Promise<Outcome> {
  return run(process.execPath, [FOOTNOTE_BIN, ...args], options);
}
