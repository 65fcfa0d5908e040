import { Problem } from '../../common/problem.js';
import type { ServiceClient } from '../client/index.js';
import { ingestFolder } from '../ingest/ingest-folder.js';
import { print, style } from '../output/index.js';
import { packageFile } from '../package-file.js';
import { describeReport } from '../tasks/describe-report.js';
import { explainMissingReport } from '../tasks/describe-task.js';
import { runTask } from '../tasks/run-task.js';

/** The same wherever Footnote is installed. */
export const SAMPLES_FOLDER = 'footnote-samples';

const QUESTION = 'What happens when a job runs out of retries?';
const ANSWERED_IN = 'en/retries.md';

/** Loads the sample manual into an empty scope and asks it. The user's own documents are left alone. */
export async function showSampleAnswer(client: ServiceClient, scope: string): Promise<void> {
  const documents = await documentsIn(client, scope);
  if (documents.length === 0)
    await ingestFolder(client, packageFile('samples'), { scope, folderName: SAMPLES_FOLDER });
  else if (!documents.includes(ANSWERED_IN)) return;

  const { task, report } = await runTask(client, { question: QUESTION, corpusScope: [scope] });
  print('', style.bold(QUESTION), '', report ? describeReport(report) : explainMissingReport(task));
}

async function documentsIn(client: ServiceClient, scope: string): Promise<string[]> {
  try {
    const manifest = await client.get('/v1/corpora/{scope}/manifest', { path: { scope } });
    return manifest.documents.map(({ documentId }) => documentId);
  } catch (error) {
    if (error instanceof Problem && error.status === 404) return [];
    throw error;
  }
}
