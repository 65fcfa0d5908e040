import { generationOf } from '../../corpus/index.js';
import type { Admitted } from '../admission/admission.js';
import type { Provenance } from '../format/manifest.js';
import type { VaultSettings } from '../vault.settings.js';

/** What the vault needs of a task that has ended. */
export interface ReportedTask {
  id: string;
  projectId: string;
  subject: string;
  request: { output: { format: string } };
  releaseId: string;
  policyBundleId: string;
  corpusVersion: string;
  traceparent: string;
  version: number;
  updatedAt: Date;
}

export type Origin = Provenance['lineage']['origin'];

const DAY_MS = 86_400_000;

export function provenanceOf(
  task: ReportedTask,
  { report, runId, state, sources }: Admitted,
  origin: Origin,
  { environment, retentionDays }: VaultSettings,
): Provenance {
  const { id, projectId, releaseId, corpusVersion, version, updatedAt } = task;
  const until = new Date(updatedAt.getTime() + retentionDays * DAY_MS).toISOString();
  return {
    artifactId: `${id}/${report.sha256}`,
    artifactType: task.request.output.format,
    resource: { type: 'research-task', id },
    projectId,
    environment,
    source: { eventId: `${id}:${version}`, runId },
    members: [
      { name: 'report.json', mediaType: 'application/json', ...report },
      ...sources.map(({ text, ...source }) => ({
        name: `sources/${source.documentVersion}.txt`,
        mediaType: 'text/plain; charset=utf-8',
        ...source,
        generation: generationOf(source.documentVersion),
      })),
    ],
    terminal: {
      state,
      at: updatedAt.toISOString(),
      actor: 'runner',
      policyVersion: task.policyBundleId,
    },
    lineage: { requestedBy: task.subject, releaseId, corpusVersion, origin },
    retention: retentionDays > 0 ? { class: 'locked', until } : { class: 'standard', until: null },
  };
}
