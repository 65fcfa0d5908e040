// Prints every command of the built command line as a Markdown list, grouped as its help is.
import { buildProgram } from '../dist/src/cli/program.js';

/** docs/cli.md describes these once, for all commands. */
const COMMON_OPTIONS = ['--json', '--limit'];

function describe(command, parents = []) {
  const words = [...parents, command.name()];
  if (command.commands.length > 0) return command.commands.flatMap((sub) => describe(sub, words));
  const operands = command.registeredArguments.map((argument) => {
    const name = argument.name() + (argument.variadic ? '...' : '');
    return argument.required ? `<${name}>` : `[${name}]`;
  });
  const options = command.options
    .filter(({ long, hidden }) => !hidden && !COMMON_OPTIONS.includes(long))
    .map(({ long, mandatory }) => (mandatory ? long : `[${long}]`));
  return `- \`${[...words, ...operands, ...options].join(' ')}\`: ${command.description()}.`;
}

const groups = new Map();
for (const command of (await buildProgram()).commands) {
  const heading = command.helpGroup().replace(/:$/, '');
  groups.set(heading, [...(groups.get(heading) ?? []), describe(command)].flat());
}

console.log(
  [...groups].map(([heading, lines]) => `## ${heading}\n\n${lines.join('\n')}`).join('\n\n'),
);
