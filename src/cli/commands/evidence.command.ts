import { writeFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { ServiceClient } from '../client/index.js';
import { print } from '../output/index.js';
import { taskPath } from '../tasks/task.js';

export function register(program: Command): void {
  program
    .command('evidence <taskId>')
    .description("Save a task's evidence bundle, and print the file's name")
    .option('--out <file>', 'where to save it; by default TASK_ID.zip')
    .action(async (taskId: string, { out = `${taskId}.zip` }: { out?: string }) => {
      const response = await new ServiceClient().request('GET', `${taskPath(taskId)}/evidence`);
      await writeFile(out, Buffer.from(await response.arrayBuffer()));
      print(out);
    });
}
