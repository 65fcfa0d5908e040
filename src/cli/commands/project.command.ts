import type { Command } from 'commander';
import { ServiceClient } from '../client/index.js';
import { type JsonOption, printResult } from '../output/index.js';
import { jsonCommand, listCommand, type ListOptions, printList } from '../subcommands.js';

export function register(program: Command): void {
  const project = program.command('project').description('Make and list projects');
  jsonCommand(
    project,
    'create <projectId>',
    'Make a project, whose documents and tasks no other sees',
  ).action(createProject);
  listCommand(project, 'list', 'List projects').action(listProjects);
}

async function createProject(projectId: string, options: JsonOption): Promise<void> {
  const project = await new ServiceClient().post('/v1/projects', { body: { projectId } });
  const next = `footnote key create NAME --role admin --project ${projectId}`;
  printResult(options, project, () => `Made ${projectId}. Give it an admin with: ${next}`);
}

function listProjects(options: ListOptions) {
  return printList(
    options,
    '/v1/projects',
    {},
    {
      PROJECT: (project) => project.projectId,
      CREATED: (project) => project.createdAt,
    },
  );
}
