import { useState } from 'preact/hooks';
import { usePages } from '../../api/use-pages';
import { textFor } from '../../language';
import { navigate, link } from '../../route';
import { Badge } from '../../ui/badge';
import { PageHeader } from '../../ui/page-header';
import { PagedList } from '../../ui/paged-list';
import { timeOf } from '../../ui/time';
import { SourceForm } from './source-form';
import { REFRESH_MS, type Source, SOURCES } from './sources.query';
import { countsOf, SyncBadge, SyncProgress } from './sync-status';
import { t } from './texts';
import './sources.css';

export function SourcesPage() {
  const pages = usePages(SOURCES, {}, REFRESH_MS);
  const [adding, setAdding] = useState(false);
  const isFirst = pages.data?.page.items.length === 0 && !pages.previous;
  return (
    <div class="stack sources">
      <PageHeader title={t.title} intro={t.intro}>
        {pages.data && !isFirst && !adding && (
          <button class="primary" onClick={() => setAdding(true)}>
            {t.form.add}
          </button>
        )}
      </PageHeader>
      {(adding || isFirst) && (
        <SourceForm
          onSaved={(sourceId) => navigate('sources', sourceId)}
          onCancel={isFirst ? undefined : () => setAdding(false)}
        />
      )}
      {!isFirst && (
        <PagedList pages={pages} empty="">
          {(source) => <SourceRow key={source.sourceId} source={source} />}
        </PagedList>
      )}
    </div>
  );
}

function SourceRow({ source }: { source: Source }) {
  const { sourceId, name, scope, kind, url, paused, activeSync, lastSync, nextSyncAt } = source;
  const summary = [
    lastSync && (lastSync.error ? textFor(t.failures, lastSync.error.code) : countsOf(lastSync)),
    lastSync?.finishedAt && t.lastAt(timeOf(lastSync.finishedAt)),
    nextSyncAt && t.nextAt(timeOf(nextSyncAt)),
  ];
  return (
    <li>
      <a class="entry" href={link('sources', sourceId)}>
        <span class="row">
          <strong>{name}</strong>
          {lastSync && <SyncBadge sync={lastSync} />}
          {paused && <Badge>{t.paused}</Badge>}
        </span>
        <span class="muted small">
          {textFor(t.kinds, kind) ?? kind} · {url} → {scope}
        </span>
        {activeSync ? (
          <SyncProgress sync={activeSync} />
        ) : (
          <span class="muted small">{summary.filter(Boolean).join(' · ')}</span>
        )}
      </a>
    </li>
  );
}
