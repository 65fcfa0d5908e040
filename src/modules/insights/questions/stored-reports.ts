import type { ArtifactStore, Report } from '../../artifacts/index.js';
import { sha256 } from '../../../common/hashing.js';
import type { Task } from '../../tasks/index.js';

/**
 * Reads reports by task id with no access check, for the service's own use. A damaged report has no
 * entry.
 */
export async function storedReports(
  artifacts: ArtifactStore,
  tasks: Task[],
): Promise<Map<string, Report | 'withdrawn'>> {
  const stored = await artifacts.byHash(tasks.flatMap((task) => task.artifactSha256 ?? []));
  const reports = new Map<string, Report | 'withdrawn'>();
  for (const { id, artifactSha256 } of tasks) {
    const { withdrawn, purgedAt, bytes } = stored.get(artifactSha256 ?? '') ?? {};
    if (withdrawn || purgedAt) reports.set(id, 'withdrawn');
    else if (bytes && sha256(bytes) === artifactSha256)
      reports.set(id, JSON.parse(bytes.toString()) as Report);
  }
  return reports;
}
