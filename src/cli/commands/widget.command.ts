import type { Command } from 'commander';
import { isOutOfReach, scriptTag } from '../../client/script-tag.js';
import { type Schema, ServiceClient } from '../client/index.js';
import { list, positiveInteger, wholeNumber } from '../options.js';
import { type JsonOption, printNote, printResult } from '../output/index.js';
import { jsonCommand, listCommand, type ListOptions, printList } from '../subcommands.js';

type LimitOptions = JsonOption & Schema<'WidgetLimitsInput'>;

export function register(program: Command): void {
  const widget = program.command('widget').description('Put an ask box on a site, for anyone');
  withLimits(
    jsonCommand(widget, 'create', "Make scopes' open documents public, and print the script tag")
      .requiredOption('--scope <scope>', 'a scope that visitors may read and ask; repeatable', list)
      .requiredOption('--origin <origin>', 'such as https://docs.example.com; repeatable', list),
  ).action(createWidget);
  listCommand(widget, 'list', 'List widgets, with their use today').action(listWidgets);
  withLimits(jsonCommand(widget, 'limit <widgetId>', 'Change how much visitors may ask')).action(
    setLimits,
  );
  jsonCommand(widget, 'delete <widgetId>', "Delete a widget, and end its visitors' tokens").action(
    deleteWidget,
  );
}

function withLimits(command: Command): Command {
  return command
    .option('--daily-budget <count>', 'questions a day from all visitors; 0 pauses', wholeNumber)
    .option('--widget-per-minute <count>', 'questions a minute from all visitors', positiveInteger)
    .option('--address-per-day <count>', 'questions a day from one address', positiveInteger)
    .option('--address-per-minute <count>', 'questions a minute from one address', positiveInteger)
    .option('--visitor-per-minute <count>', 'questions a minute from one visitor', positiveInteger);
}

async function createWidget(options: LimitOptions & { scope: string[]; origin: string[] }) {
  const { json, scope: scopes, origin: origins, ...limits } = options;
  const client = new ServiceClient();
  const widget = await client.post('/v1/widgets', { body: { scopes, origins, limits } });
  const tag = scriptTag(client.url, widget.widgetId);
  printNote(widget.notice);
  if (!json) {
    printNote(`To undo that: footnote widget delete ${widget.widgetId}`);
    printNote(
      `It takes ${widget.limits.dailyBudget} questions a day, and keeps each for ${widget.retentionDays} days.`,
    );
    if (isOutOfReach(client.url, widget.origins))
      printNote(`Readers cannot reach ${client.url}. Put Footnote's public address in the tag.`);
    printNote(`Paste this into the pages of ${widget.origins.join(', ')}:`);
  }
  printResult(options, { ...widget, scriptTag: tag }, () => tag);
}

function listWidgets(options: ListOptions) {
  return printList(
    options,
    '/v1/widgets',
    {},
    {
      WIDGET: (row) => row.widgetId,
      'PUBLIC SCOPES': (row) => row.scopes,
      ORIGINS: (row) => row.origins,
      TODAY: (row) => `${row.questionsToday} of ${row.limits.dailyBudget}`,
    },
  );
}

async function setLimits(widgetId: string, { json, ...body }: LimitOptions) {
  const path = { widgetId };
  const widget = await new ServiceClient().put('/v1/widgets/{widgetId}/limits', { path, body });
  printResult({ json }, widget, ({ limits }) =>
    [
      `All visitors: ${limits.dailyBudget} questions a day, and ${limits.widgetPerMinute} a minute.`,
      `One address: ${limits.addressPerDay} a day, and ${limits.addressPerMinute} a minute.`,
      `One visitor: ${limits.visitorPerMinute} a minute.`,
    ].join('\n'),
  );
}

async function deleteWidget(widgetId: string, options: JsonOption) {
  const path = { widgetId };
  const deleted = await new ServiceClient().delete('/v1/widgets/{widgetId}', { path });
  printResult(options, deleted, () => `Deleted ${widgetId}. Its visitors' tokens have ended.`);
}
