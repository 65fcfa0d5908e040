import type { Command } from 'commander';

export function register(program: Command): void {
  program
    .command('mcp')
    .description('Speak MCP over standard input and output, for hosts that start a program')
    .action(async () => {
      const { StdioBridge } = await import('../mcp/stdio-bridge.js');
      await new StdioBridge().run();
    });
}
