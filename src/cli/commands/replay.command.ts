import type { Command } from 'commander';
import { ServiceClient } from '../client/index.js';
import { describeReplay } from '../evaluation/describe-replay.js';
import { BAD_VERDICT, FAILED } from '../exit-codes.js';
import { type JsonOption, printResult } from '../output/index.js';
import { poll } from '../poll.js';

export function register(program: Command): void {
  program
    .command('replay <taskId>')
    .description(
      'Run a finished task again, with no side effect. It uses the pinned inputs and recorded replies. Exits 4 if the claims differ, and 1 on an error',
    )
    .option('--release <releaseId>', "try this release in place of the task's own")
    .option('--json', 'print JSON')
    .action(replay);
}

async function replay(taskId: string, options: JsonOption & { release?: string }): Promise<void> {
  const client = new ServiceClient();
  const { replayId } = await client.post('/v1/research-tasks/{taskId}/replays', {
    path: { taskId },
    body: { releaseId: options.release },
  });
  const replayed = await poll(
    () => client.get('/v1/replays/{replayId}', { path: { replayId } }),
    ({ status }) => status === 'running' && 'Replaying',
  );
  printResult(options, replayed, describeReplay);
  if (!replayed.same) process.exitCode = replayed.after ? BAD_VERDICT : FAILED;
}
