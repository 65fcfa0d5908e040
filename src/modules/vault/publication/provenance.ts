import { type Sql, sql } from '../../../common/database/index.js';
import { generationOf } from '../../corpus/index.js';
import type { Admitted } from '../admission/admission.js';
import type { Provenance } from '../format/manifest.js';
import type { VaultSettings } from '../vault.settings.js';

/** What the vault needs of a task. */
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
}

/** The terminal event. */
export interface Ending {
  version: number;
  at: Sql;
  origin: Provenance['lineage']['origin'];
}

type Untimed = Omit<Provenance, 'terminal' | 'retention'> & {
  terminal: Omit<Provenance['terminal'], 'at'>;
  retention: Omit<Provenance['retention'], 'until'>;
};

/** As a `jsonb` expression: the statement that ends a task is the first to know when it did. */
export function provenanceOf(
  task: ReportedTask,
  { report, runId, state, sources }: Admitted,
  { version, at, origin }: Ending,
  { environment, retentionDays }: VaultSettings,
): Sql {
  const { id, projectId, releaseId, corpusVersion } = task;
  const untimed: Untimed = {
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
    terminal: { state, actor: 'runner', policyVersion: task.policyBundleId },
    lineage: { requestedBy: task.subject, releaseId, corpusVersion, origin },
    retention: { class: retentionDays > 0 ? 'locked' : 'standard' },
  };
  const until =
    retentionDays > 0 ? inJson(sql`${at} + ${retentionDays} * interval '24 hours'`) : sql`'null'`;
  return sql`jsonb_set(
    jsonb_set(${JSON.stringify(untimed)}::jsonb, '{terminal,at}', ${inJson(at)}),
    '{retention,until}', ${until})`;
}

function inJson(time: Sql): Sql {
  return sql`to_jsonb(to_char((${time}) AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'))`;
}
