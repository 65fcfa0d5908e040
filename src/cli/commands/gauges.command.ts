import type { Command } from 'commander';
import { ServiceClient } from '../client/index.js';
import { type JsonOption, printResult, table } from '../output/index.js';

export function register(program: Command): void {
  program
    .command('gauges')
    .description('Show what waits now: tasks, messages, leases, effects, handoffs and the vault')
    .option('--json', 'print JSON')
    .action(async (options: JsonOption) => {
      printResult(options, await new ServiceClient().get('/v1/gauges'), ({ readings }) =>
        table(readings, {
          GAUGE: ({ name }) => name,
          LABELS: ({ labels }) => Object.entries(labels).map((label) => label.join('=')),
          VALUE: ({ value }) => Number(value.toFixed(5)),
        }),
      );
    });
}
