import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { accepted, type Api } from './api.js';
import type { Deployment } from './deployment.js';
import { eventually } from './eventually.js';

export const PAGES = {
  'leases.md': '# Leases\n\nA worker lease lasts 15 seconds before it expires.\n',
  'backups.md': '# Backups\n\nNightly backups are stored in the cold archive bucket.\n',
  'quotas.md': '# Quotas\n\nEach tenant may upload 200 files a day.\n',
};

export const QUESTIONS = {
  'leases.md': 'How long does a worker lease last?',
  'backups.md': 'Where are nightly backups stored?',
  'quotas.md': 'How many files may a tenant upload a day?',
};

export interface Answer {
  taskId: string;
  sha256: string;
  bytes: Buffer;
  reportUrl: string;
}

export async function answer(api: Api, question: string, scope: string): Promise<Answer> {
  const { taskId, result } = (await api.ask(question, { scope })).task;
  const { reportUrl, artifact } = result;
  return { taskId, reportUrl, sha256: artifact.sha256, bytes: (await api.get(reportUrl)).bytes };
}

/** Stores one of the pages, and asks the question that only it answers. */
export async function answerFrom(api: Api, page: keyof typeof PAGES, scope: string) {
  await api.putDocument(page, PAGES[page], { scope });
  return answer(api, QUESTIONS[page], scope);
}

/** Gives the receipt once it is in that status. */
export function receiptOf(site: Deployment, { taskId }: { taskId: string }, status = 'archived') {
  return eventually(async () => {
    const receipt = accepted(await site.api.get(`/v1/vault/receipts/${taskId}`));
    if (receipt.status !== status) throw new Error(`Not ${status}: ${JSON.stringify(receipt)}`);
    return receipt;
  });
}

/** What `footnote vault … --json` prints, if it exits with `code`. */
export async function vaultCommand(site: Deployment, args: string[], code = 0) {
  const outcome = await site.cli(['vault', ...args, '--json']);
  if (outcome.code !== code) throw new Error(`Unexpected outcome: ${JSON.stringify(outcome)}`);
  return JSON.parse(outcome.stdout);
}

export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}

export function flipLastBit(file: string): void {
  const bytes = readFileSync(file);
  bytes[bytes.length - 1] = Number(bytes.at(-1)) ^ 1;
  writeFileSync(file, bytes);
}
