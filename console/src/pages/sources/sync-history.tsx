import { useState } from 'preact/hooks';
import { graphql } from '../../api/graphql';
import { usePages } from '../../api/use-pages';
import { language, textFor } from '../../language';
import { Badge, type Tone } from '../../ui/badge';
import { PagedList } from '../../ui/paged-list';
import { Select } from '../../ui/select';
import { timeOf } from '../../ui/time';
import type { Sync } from './sources.query';
import { countsOf, statusOf, SyncError } from './sync-status';
import { t } from './texts';

const FILES = graphql(`
  query SyncFiles($ingestionId: ID!, $status: String, $cursor: String) {
    page: ingestionFiles(ingestionId: $ingestionId, status: $status, cursor: $cursor, limit: 25) {
      items {
        documentId
        status
        code
        message
        warnings
      }
      nextCursor
    }
  }
`);

const LISTED = ['failed', 'retired', 'added', 'changed', 'skipped', 'erased'] as const;
const TONES: Record<string, Tone> = {
  failed: 'bad',
  retired: 'warn',
  added: 'good',
  changed: 'good',
};

/** The syncs that have ended, one at a time, with what became of each file. */
export function SyncHistory({ syncs, lastSyncId }: { syncs: Sync[]; lastSyncId?: string }) {
  const [chosen, setChosen] = useState<string>();
  const ended = syncs.filter(({ finishedAt }) => finishedAt);
  const sync = ended.find(({ ingestionId }) => ingestionId === (chosen ?? lastSyncId)) ?? ended[0];
  if (!sync) return null;
  const titles = ended.map((entry) => {
    const title = `${timeOf(entry.createdAt)} · ${textFor(t.statuses, statusOf(entry)) ?? entry.status}`;
    return [entry.ingestionId, title] as const;
  });
  const choose = (id: string) => setChosen(id === lastSyncId ? undefined : id);
  const summary = [textFor(t.triggers, sync.trigger), sync.gitCommit?.slice(0, 12), countsOf(sync)];
  return (
    <section class="stack">
      <div class="row spread">
        <h2>{t.syncs}</h2>
        <Select
          label={t.whichSync}
          options={Object.fromEntries(titles)}
          value={sync.ingestionId}
          onChange={choose}
        />
      </div>
      <p class="muted">{summary.filter(Boolean).join(' · ')}</p>
      {sync.ingestionId !== lastSyncId && <SyncError sync={sync} />}
      {sync.status !== 'failed' && <SyncFiles key={sync.ingestionId} sync={sync} />}
    </section>
  );
}

function SyncFiles({ sync: { ingestionId, counts, status: syncStatus } }: { sync: Sync }) {
  // The first filter shows the files that need the curator's attention.
  const urgent = syncStatus === 'needs_confirmation' ? 'retired' : 'failed';
  const [status, setStatus] = useState(counts[urgent] > 0 ? urgent : '');
  const pages = usePages(FILES, { ingestionId, status: status || null });
  const presentOutcomes = LISTED.filter((name) => counts[name] > 0).map(
    (name) => [name, t.outcomes[name]] as const,
  );
  return (
    <>
      {presentOutcomes.length > 1 && (
        <div class="row">
          <Select
            label={t.whichFiles}
            options={{ '': t.allFiles, ...Object.fromEntries(presentOutcomes) }}
            value={status}
            onChange={setStatus}
          />
        </div>
      )}
      <PagedList pages={pages} empty={t.noFiles}>
        {(file) => {
          const reason = language === 'en' ? undefined : textFor(t.notes, file.code);
          return (
            <li key={file.documentId} class="entry">
              <span class="row">
                <Badge tone={textFor(TONES, file.status)}>
                  {textFor(t.outcomes, file.status) ?? file.status}
                </Badge>
                <span dir="auto">{file.documentId}</span>
              </span>
              {reason && <span class="muted small">{reason}</span>}
              {[reason ? null : file.message, ...file.warnings].filter(Boolean).map((sentence) => (
                <span key={sentence} class="muted small" lang="en">
                  {sentence}
                </span>
              ))}
            </li>
          );
        }}
      </PagedList>
    </>
  );
}
