import { Argument, type Command, Option } from 'commander';
import { DECISIONS, EFFECT_OUTCOMES } from '../../modules/handoff/handoff-rules.js';
import type { HandoffView } from '../../modules/handoff/index.js';
import { segment, ServiceClient } from '../client/index.js';
import { positiveInteger } from '../options.js';
import { fields, type JsonOption, printResult, table } from '../output/index.js';

interface DecideOptions extends JsonOption {
  stateVersion: number;
  effect?: string;
  comment?: string;
}

const pathOf = (id: string) => `/v1/handoffs/${segment(id)}`;

export function register(program: Command): void {
  const handoff = program.command('handoff').description('Review tasks that wait for a person');

  handoff
    .command('list')
    .description('List open handoffs, newest first')
    .option('--all', 'those that are over too')
    .option('--json', 'print JSON')
    .action(async (options: JsonOption & { all?: boolean }) => {
      const query = options.all ? {} : { status: 'open' };
      printResult(
        options,
        await new ServiceClient().list<HandoffView>('/v1/handoffs', query),
        (rows) =>
          table(rows, {
            HANDOFF: (row) => row.handoffId,
            STATUS: (row) => (row.status === 'open' && row.escalatedAt ? 'overdue' : row.status),
            REASON: (row) => row.reasonCode,
            OWNER: (row) => row.owner,
            QUESTION: (row) => row.userGoal,
          }),
      );
    });

  handoff
    .command('show')
    .description('Show what is to be decided')
    .argument('<id>', 'a handoff id')
    .option('--json', 'print JSON')
    .action(async (id: string, options: JsonOption) => {
      printResult(options, await new ServiceClient().get<HandoffView>(pathOf(id)), describe);
    });

  handoff
    .command('decide')
    .description('Decide a handoff')
    .argument('<id>', 'a handoff id')
    .addArgument(new Argument('<decision>').choices(DECISIONS))
    .requiredOption('--state-version <n>', 'as `show` printed it', positiveInteger)
    .addOption(
      new Option('--effect <outcome>', 'what became of an unknown effect').choices(EFFECT_OUTCOMES),
    )
    .option('--comment <text>', 'why, or what to search for')
    .option('--json', 'print JSON')
    .action(async (id: string, decision: string, options: DecideOptions) => {
      const { stateVersion: expectedVersion, effect: effectOutcome, comment } = options;
      const body = { decision, expectedVersion, effectOutcome, comment };
      const decided = await new ServiceClient().post<HandoffView>(`${pathOf(id)}/decision`, body);
      printResult(options, decided, describe);
    });
}

function describe(handoff: HandoffView): string {
  const { handoffId, stateVersion, pendingAction, allowedDecisions } = handoff;
  const summary = fields({
    handoff: handoffId,
    task: handoff.taskId,
    status: handoff.status,
    reason: handoff.reasonCode,
    question: handoff.userGoal,
    'asked by': handoff.subject,
    evidence: [...new Set(handoff.trustedEvidenceRefs.map(({ documentId }) => documentId))],
    tool: pendingAction?.tool,
    'unknown effect': handoff.unknownEffects[0]?.token,
    withheld: handoff.withheld ? 'the task saw a document that you may not read' : null,
    due: String(handoff.expiresAt),
    decision: handoff.decision && `${handoff.decision}, by ${handoff.decidedBy ?? ''}`,
    comment: handoff.comment,
  });
  const input = pendingAction?.input ? JSON.stringify(pendingAction.input, null, 2) : null;
  const next =
    allowedDecisions.length > 0 &&
    `footnote handoff decide ${handoffId} <${allowedDecisions.join('|')}> --state-version ${stateVersion}`;
  return [summary, input, next].filter(Boolean).join('\n\n');
}
