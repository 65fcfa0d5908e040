import { useState } from 'preact/hooks';
import { execute } from '../../api/graphql';
import { useAction } from '../../api/use-action';
import { useQuery } from '../../api/use-query';
import { link } from '../../route';
import { Failure, Pending } from '../../ui/notices';
import { PageHeader } from '../../ui/page-header';
import { GateNotice } from '../documents/gate-notice';
import { PushWebhook } from './push-webhook';
import { RemoveSource } from './remove-source';
import { SourceFacts } from './source-facts';
import { SourceForm } from './source-form';
import { REFRESH_MS, SOURCE_AND_SYNCS, SYNC_NOW, UPDATE } from './sources.query';
import { SyncHistory } from './sync-history';
import { SyncError, SyncProgress } from './sync-status';
import { t } from './texts';

/** What a curator can answer to a sync that was stopped with this code. */
const DECISIONS = [
  {
    code: 'RETIREMENT_UNCONFIRMED',
    label: t.confirmRetirement,
    input: { confirmRetirement: true },
  },
  { code: 'DOCUMENT_FROM_ELSEWHERE', label: t.takeOver, input: { takeOver: true } },
];

export function SourcePage({ id: sourceId }: { id: string }) {
  const query = useQuery(SOURCE_AND_SYNCS, { sourceId }, REFRESH_MS);
  const [open, setOpen] = useState<'edit' | 'remove'>();
  const act = useAction(async (change: () => Promise<unknown>) => {
    await change();
    query.reload();
  });
  const sync = (input = {}) => act.run(() => execute(SYNC_NOW, { sourceId, input }));
  const close = () => {
    setOpen(undefined);
    query.reload();
  };
  if (!query.data) return <Pending query={query} />;

  const { source, ingestions } = query.data;
  const { activeSync, lastSync, paused } = source;
  const decision = DECISIONS.find(({ code }) => code === lastSync?.error?.code);
  return (
    <div class="stack sources">
      <a class="small" href={link('sources')}>
        {t.allSources}
      </a>
      <PageHeader title={source.name} intro={source.url}>
        <button class="primary" disabled={act.busy || !!activeSync} onClick={() => sync()}>
          {t.syncNow}
        </button>
        <button
          onClick={() => act.run(() => execute(UPDATE, { sourceId, input: { paused: !paused } }))}
        >
          {paused ? t.resume : t.pause}
        </button>
        <button onClick={() => setOpen('edit')}>{t.edit}</button>
        <button onClick={() => setOpen('remove')}>{t.remove}</button>
      </PageHeader>
      <Pending query={query} />
      <Failure error={act.error} />
      {open === 'edit' && <SourceForm source={source} onSaved={close} onCancel={close} />}
      {open === 'remove' && <RemoveSource source={source} onCancel={close} />}
      {activeSync && <SyncProgress sync={activeSync} />}
      {!activeSync && lastSync && <SyncError sync={lastSync} />}
      {!activeSync && decision && (
        <div class="row">
          <button class="danger" disabled={act.busy} onClick={() => sync(decision.input)}>
            {decision.label}
          </button>
        </div>
      )}
      {ingestions.items.some((it) => it.versionStatus) && <GateNotice scope={source.scope} />}
      <SourceFacts source={source} />
      <SyncHistory syncs={ingestions.items} lastSyncId={lastSync?.ingestionId} />
      {source.kind === 'git' && <PushWebhook sourceId={sourceId} />}
    </div>
  );
}
