import { writeFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { ServiceClient } from '../client/index.js';
import { type JsonOption, printResult } from '../output/index.js';
import { jsonCommand } from '../subcommands.js';

export function register(program: Command): void {
  jsonCommand(
    program,
    'evidence <taskId>',
    "Save a task's evidence bundle, and print the file's name",
  )
    .option('--out <file>', 'where to save it; by default TASK_ID.zip')
    .action(saveBundle);
}

async function saveBundle(taskId: string, options: JsonOption & { out?: string }): Promise<void> {
  const { out: file = `${taskId}.zip` } = options;
  const bundle = await new ServiceClient().download('/v1/research-tasks/{taskId}/evidence', {
    path: { taskId },
  });
  await writeFile(file, bundle);
  printResult(options, { file }, () => file);
}
