import { readFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import { type Filters, type Schema, ServiceClient } from '../client/index.js';
import { list } from '../options.js';
import { printNote, printResult, truncate } from '../output/index.js';
import {
  inScope,
  jsonCommand,
  listCommand,
  type ListOptions,
  printList,
  DEFAULT_LIST_LIMIT,
  type ScopeOption,
} from '../subcommands.js';

interface AnswerOptions extends ScopeOption {
  title: string;
  file: string;
  acl?: string[];
}

interface QuestionOptions extends ListOptions, ScopeOption {
  gap?: string;
  rating?: Schema<'Feedback'>['rating'];
}

const DISMISSAL = '/v1/corpora/{scope}/gaps/{gapId}/dismissal';

export function register(program: Command): void {
  const gap = program
    .command('gap')
    .description('See what the documents fail to answer, and mend it');
  inScope(listCommand(gap, 'list', 'List gaps, most asked first', DEFAULT_LIST_LIMIT))
    .option('--status <status>', 'open (the default), dismissed or closed')
    .action(listGaps);
  inScope(
    listCommand(
      gap,
      'questions',
      'List questions with their ratings, newest first',
      DEFAULT_LIST_LIMIT,
    ),
  )
    .option('--gap <gapId>', 'only those of this gap')
    .option('--rating <rating>', 'only helpful or unhelpful ones')
    .action(listQuestions);
  inScope(jsonCommand(gap, 'answer <gapId>', 'Publish the missing answer as a document'))
    .requiredOption('--title <title>', 'its heading, such as the question')
    .requiredOption('--file <file>', 'the answer in Markdown, or - for standard input')
    .option('--acl <groups>', "fewer readers than the scope's default list", list)
    .action(answer);
  inScope(jsonCommand(gap, 'dismiss <gapId>', 'Dismiss a gap, and later askings of it')).action(
    async (gapId: string, { scope, ...options }: ScopeOption) => {
      const dismissed = await new ServiceClient().put(DISMISSAL, { path: { scope, gapId } });
      printResult(options, dismissed, () => `Dismissed ${gapId}.`);
    },
  );
  inScope(jsonCommand(gap, 'reopen <gapId>', 'Reopen a dismissed gap')).action(
    async (gapId: string, { scope, ...options }: ScopeOption) => {
      const reopened = await new ServiceClient().delete(DISMISSAL, { path: { scope, gapId } });
      printResult(options, reopened, () => `Reopened ${gapId}.`);
    },
  );
  inScope(jsonCommand(gap, 'add-case <taskId>', 'Turn a rated answer into an evaluation case'))
    .option('--expected <words>', 'what the right answer says, unless this one was helpful')
    .action(addCase);
}

function listGaps({
  scope,
  ...options
}: ListOptions & ScopeOption & Filters<'/v1/corpora/{scope}/gaps'>) {
  const input = { path: { scope }, query: { status: options.status } };
  return printList(options, '/v1/corpora/{scope}/gaps', input, {
    GAP: (gap) => gap.gapId,
    ASKED: (gap) => gap.count,
    QUESTION: (gap) => truncate(gap.questions[0] ?? '', 60),
    WORDINGS: (gap) => gap.questions.length,
    NEAREST: ({ nearestSection: nearest }) =>
      nearest && truncate([nearest.documentId, ...nearest.headings.slice(-1)].join(' > '), 50),
  });
}

function listQuestions({ scope, gap: gapId, rating, ...options }: QuestionOptions) {
  const input = { path: { scope }, query: { gapId, rating } };
  return printList(options, '/v1/corpora/{scope}/questions', input, {
    TASK: (row) => row.taskId,
    OUTCOME: (row) => row.outcome,
    RATING: (row) => row.feedback?.rating,
    QUESTION: (row) => truncate(row.question, 60),
    COMMENT: (row) => truncate(row.feedback?.comment ?? '', 60),
  });
}

async function answer(gapId: string, options: AnswerOptions): Promise<void> {
  const { scope, title, file, acl } = options;
  const markdown = file === '-' ? await text(process.stdin) : await readFile(file, 'utf8');
  const page = await new ServiceClient().post('/v1/corpora/{scope}/gaps/{gapId}/answers', {
    path: { scope, gapId },
    body: { title, answer: markdown, acl },
  });
  for (const warning of page.warnings) printNote(warning);
  printResult(
    options,
    page,
    ({ documentId }) =>
      `Added ${documentId}. Once it is live, the questions that it answers leave the gap.`,
  );
}

async function addCase(taskId: string, { scope, ...options }: ScopeOption & { expected?: string }) {
  const suite = await new ServiceClient().post('/v1/corpora/{scope}/questions/{taskId}/cases', {
    path: { scope, taskId },
    body: { expected: options.expected },
  });
  printResult(
    options,
    suite,
    ({ name, version }) => `Added the case to version ${version} of the suite ${name}.`,
  );
}
