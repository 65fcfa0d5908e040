import { parse } from '@babel/parser';
import { joinPath, parentOf, type Repository } from '../file-tree.js';
import { readText } from './read-data.js';
import { type Program, ScriptValues } from './script-values.js';
import { ConfigNode, UnreadableConfiguration } from './settings.js';

const MAX_IMPORTS = 30;
const ENDINGS = ['', '.ts', '.mts', '.js', '.mjs'];

/** What a JavaScript or TypeScript file exports, with what it imports from files beside it. Nothing is run. */
export async function readScript(repository: Repository, path: string): Promise<ConfigNode> {
  const program = programOf((await readText(repository, path)) ?? '');
  if (!program) throw new UnreadableConfiguration('is not valid JavaScript or TypeScript');
  const specifiers = program.body
    .flatMap((node) => (node.type === 'ImportDeclaration' ? node.source.value : []))
    .filter((specifier) => specifier.startsWith('.'));
  const modules = new Map<string, ScriptValues>();
  for (const specifier of specifiers.slice(0, MAX_IMPORTS)) {
    const imported = await readModule(repository, joinPath(parentOf(path), specifier));
    if (imported) modules.set(specifier, new ScriptValues(imported));
  }
  return new ConfigNode(new ScriptValues(program, modules).named('default'));
}

async function readModule(repository: Repository, path: string): Promise<Program | undefined> {
  // TypeScript names a `.ts` file by what it is compiled to.
  const names = [...ENDINGS.map((ending) => path + ending), path.replace(/js$/, 'ts')];
  for (const name of names.filter((candidate) => /\.(?:[cm]?[jt]s|json)$/.test(candidate))) {
    // What is too large to read, such as a sidebar, counts as computed.
    const text = await readText(repository, name).catch((error: unknown) => {
      if (error instanceof UnreadableConfiguration) return undefined;
      throw error;
    });
    if (text !== undefined)
      return programOf(name.endsWith('.json') ? `export default ${text}` : text);
  }
  return undefined;
}

function programOf(text: string): Program | undefined {
  try {
    return parse(text, { sourceType: 'module', plugins: ['typescript'], errorRecovery: true })
      .program;
  } catch {
    return undefined;
  }
}
