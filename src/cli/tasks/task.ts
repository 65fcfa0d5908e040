import { segment } from '../client/index.js';

export const TASKS = '/v1/research-tasks';

export const taskPath = (taskId: string) => `${TASKS}/${segment(taskId)}`;

export interface TaskRequest {
  question: string;
  corpusScope: string[];
  excludeDocuments?: string[];
  output?: { format: string };
  limits?: { maxSteps?: number; maxEvidenceChunks?: number };
}

/** What commands read of a task. `--json` passes on all of it. */
export interface Task {
  taskId: string;
  status: string;
  stage: string;
  version: number;
  attempt: number;
  question: string;
  createdAt: string;
  corpora: { scope: string; version: string }[];
  releaseId: string;
  terminalCode: string | null;
  result: { availability: string; artifact: { sha256: string } } | null;
  error: { code: string; message: string } | null;
}
