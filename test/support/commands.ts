import type { Command } from 'commander';
import { buildProgram } from '../../src/cli/program.js';

/** Every command that does something, by what is typed after `footnote`. */
export async function allCommands(): Promise<Record<string, Command>> {
  const below = (parent: Command, words: string[]): [string, Command][] =>
    parent.commands.length === 0
      ? [[words.join(' '), parent]]
      : parent.commands.flatMap((command) => below(command, [...words, command.name()]));
  return Object.fromEntries(below(await buildProgram(), []));
}
