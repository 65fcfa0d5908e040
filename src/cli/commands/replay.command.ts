import type { Command } from 'commander';
import type { ReplayView } from '../../modules/release-gate/api/replay.views.js';
import { ServiceClient } from '../client/index.js';
import { describeReplay } from '../evaluation/describe-replay.js';
import { poll } from '../evaluation/poll.js';
import { type JsonOption, printResult } from '../output/index.js';
import { taskPath } from '../tasks/task.js';

const DIFFERENT = 4;

export function register(program: Command): void {
  program
    .command('replay <taskId>')
    .description(
      'Run a finished task again, with no side effect. It uses the pinned inputs and recorded replies. Exits 4 if the claims differ, and 1 on an error',
    )
    .option('--release <id>', "try this release in place of the task's own")
    .option('--json', 'print JSON')
    .action(replay);
}

async function replay(taskId: string, options: JsonOption & { release?: string }): Promise<void> {
  const client = new ServiceClient();
  const { replayId } = await client.post<ReplayView>(`${taskPath(taskId)}/replays`, {
    releaseId: options.release,
  });
  const replayed = await poll<ReplayView>(
    client,
    `/v1/replays/${replayId}`,
    ({ status }) => status === 'running' && 'Replaying',
  );
  printResult(options, replayed, describeReplay);
  if (!replayed.same) process.exitCode = replayed.after ? DIFFERENT : 1;
}
