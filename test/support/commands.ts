import type { Command } from 'commander';
import { buildProgram } from '../../src/cli/program.js';

/** Each command that lists, and the operation that it pages through. */
export const LIST_COMMANDS = {
  audit: 'auditEntries',
  'corpus documents': 'documents',
  'corpus erasures': 'erasures',
  'corpus list': 'corpora',
  'corpus versions': 'corpusVersions',
  'evaluation list': 'evaluations',
  findings: 'findings',
  'gap list': 'gaps',
  'gap questions': 'askedQuestions',
  'handoff list': 'handoffs',
  'key list': 'apiKeys',
  'note list': 'notes',
  'project list': 'projects',
  'release decisions': 'releaseDecisions',
  'release list': 'releases',
  'slo bad-tasks': 'badTasks',
  'slo rules': 'sloRules',
  'source list': 'sources',
  stale: 'staleReports',
  'suite list': 'suites',
  'task list': 'researchTasks',
  'usage cited': 'citedPages',
  'usage questions': 'topQuestions',
  'usage uncited': 'uncitedPages',
  'vault exclusions': 'vaultExclusions',
  'vault gaps': 'vaultGaps',
  'vault holds': 'vaultHolds',
  'vault receipts': 'vaultReceipts',
  'vault tombstones': 'vaultTombstones',
  'webhook deliveries': 'webhookDeliveries',
  'webhook list': 'webhooks',
  'widget list': 'widgets',
};

/** Every command that does something, by what is typed after `footnote`. */
export async function allCommands(): Promise<Record<string, Command>> {
  const below = (parent: Command, words: string[]): [string, Command][] =>
    parent.commands.length === 0
      ? [[words.join(' '), parent]]
      : parent.commands.flatMap((command) => below(command, [...words, command.name()]));
  return Object.fromEntries(below(await buildProgram(), []));
}
