import { useState } from 'preact/hooks';
import { useQuery } from '../../api/use-query';
import { Pending } from '../../ui/notices';
import { PageHeader } from '../../ui/page-header';
import { t } from './texts';
import { WidgetCard } from './widget-card';
import { WidgetForm } from './widget-form';
import { WIDGETS } from './widgets.query';
import './widgets.css';

const REFRESH_MS = 15_000;

/** `id` is a scope to offer for a new widget. */
export function WidgetsPage({ id: scope }: { id?: string }) {
  const query = useQuery(WIDGETS, {}, REFRESH_MS);
  const widgets = query.data?.widgets.items;
  const [adding, setAdding] = useState(scope !== undefined);
  const isFirst = widgets?.length === 0;
  const onCreated = () => {
    setAdding(false);
    query.reload();
  };
  return (
    <div class="stack">
      <PageHeader title={t.title} intro={t.intro}>
        {widgets && !isFirst && !adding && (
          <button onClick={() => setAdding(true)}>{t.another}</button>
        )}
      </PageHeader>
      <Pending query={query} />
      {widgets && (isFirst || adding) && (
        <WidgetForm
          offered={scope}
          onCreated={onCreated}
          onCancel={isFirst ? undefined : () => setAdding(false)}
        />
      )}
      {widgets?.toReversed().map((widget) => (
        <WidgetCard key={widget.widgetId} widget={widget} onChange={query.reload} />
      ))}
    </div>
  );
}
