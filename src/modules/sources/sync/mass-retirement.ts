import type { IngestionFault } from '../ingestions/ingestion.js';
import type { SyncPlan } from '../ingestions/sync-plan.js';

/**
 * Why a sync must wait for a curator, or null. A source that loses most of its documents at once
 * has more often broken than been emptied. A file that only moved is not lost.
 */
export function massRetirement(
  { plan }: { plan: SyncPlan },
  confirmed: string[] = [],
): IngestionFault | null {
  const agreed = new Set(confirmed);
  const retired = new Set(plan.retire);
  const uploadsByHash = new Map<string, number>();
  for (const { sha256 } of plan.upload)
    uploadsByHash.set(sha256, (uploadsByHash.get(sha256) ?? 0) + 1);
  const unconfirmed = plan.own.filter(({ documentId }) => !agreed.has(documentId));
  const lost = unconfirmed.filter(({ documentId, sourceSha256 }) => {
    if (!retired.has(documentId)) return false;
    const copies = uploadsByHash.get(sourceSha256) ?? 0;
    uploadsByHash.set(sourceSha256, copies - 1);
    return copies <= 0;
  });
  if (2 * lost.length <= unconfirmed.length) return null;
  return {
    code: 'RETIREMENT_UNCONFIRMED',
    message: `This sync would retire ${retired.size} of the source's ${plan.own.length} documents, so nothing was changed. If they are meant to go, confirm the retirement.`,
  };
}
