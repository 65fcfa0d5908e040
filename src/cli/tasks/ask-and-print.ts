import type { Answer, Question } from '../../client/index.js';
import type { ServiceClient } from '../client/index.js';
import { type JsonOption, print, printError, printJson, StatusLine } from '../output/index.js';
import { describeReport } from './describe-report.js';
import { describeStage, explainMissingReport } from './describe-task.js';
import { runTask } from './run-task.js';

interface Options extends JsonOption {
  idempotencyKey?: string;
  /** Puts the JSON on one line. */
  oneLine?: boolean;
}

export async function askAndPrint(
  client: ServiceClient,
  question: Question,
  { json, idempotencyKey, oneLine }: Options,
): Promise<Answer> {
  const status = new StatusLine();
  const { task, report } = await runTask(client, question, {
    idempotencyKey,
    onStage: json ? undefined : (stage) => status.show(describeStage(stage)),
  }).finally(() => status.clear());

  if (json) printJson({ task, report }, { oneLine });
  else if (report) print(describeReport(report));
  if (!report) printError(explainMissingReport(task));
  return { task, report };
}
