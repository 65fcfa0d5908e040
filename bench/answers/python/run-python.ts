import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** Gives a script `input` in a file, as its last argument, and parses the last line that it prints. */
export async function runPython<Output>(
  python: string,
  args: string[],
  input: string,
): Promise<Output> {
  const folder = await mkdtemp(join(tmpdir(), 'footnote-bench-'));
  try {
    const file = join(folder, 'input');
    await writeFile(file, input);
    const { stdout } = await promisify(execFile)(python, [...args, file], { maxBuffer: Infinity });
    return JSON.parse(stdout.trim().split('\n').at(-1) ?? '');
  } finally {
    await rm(folder, { recursive: true });
  }
}
