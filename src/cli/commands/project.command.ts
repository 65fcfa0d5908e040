import type { Command } from 'commander';
import { ServiceClient } from '../client/index.js';
import { printResult, table, type JsonOption } from '../output/index.js';

interface Project {
  projectId: string;
  createdAt: string;
}

const PROJECTS = '/v1/projects';

export function register(program: Command): void {
  const project = program.command('project').description('Make and list projects');
  project
    .command('create <projectId>')
    .description('Make a project, whose documents and tasks no other sees')
    .option('--json', 'print the project')
    .action(createProject);
  project
    .command('list')
    .description('List projects')
    .option('--json', 'print an array of projects')
    .action(listProjects);
}

async function createProject(projectId: string, options: JsonOption): Promise<void> {
  const project = await new ServiceClient().post<Project>(PROJECTS, { projectId });
  const next = `footnote key create NAME --role admin --project ${projectId}`;
  printResult(options, project, () => `Made ${projectId}. Give it an admin with: ${next}`);
}

async function listProjects(options: JsonOption): Promise<void> {
  const projects = await new ServiceClient().list<Project>(PROJECTS);
  printResult(options, projects, () =>
    table(projects, {
      PROJECT: (project) => project.projectId,
      CREATED: (project) => project.createdAt,
    }),
  );
}
