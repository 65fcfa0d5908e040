import { useState } from 'preact/hooks';
import { isOutOfReach, scriptTag } from '../../../../src/client/script-tag.js';
import { execute } from '../../api/graphql';
import { useAction } from '../../api/use-action';
import { Badge } from '../../ui/badge';
import { Snippet } from '../../ui/copy-button';
import { Failure, Notice } from '../../ui/notices';
import { submitHandler } from '../../ui/submit-handler';
import { Time } from '../../ui/time';
import { BudgetField } from './budget-field';
import { t } from './texts';
import { DELETE_WIDGET, SET_BUDGET, type Widget } from './widgets.query';

/** With the prefix that a proxy may have put before the console. */
const SERVICE_URL = new URL('.', location.href).href;

export function WidgetCard({ widget, onChange }: { widget: Widget; onChange: () => void }) {
  const { widgetId, scopes, origins, questionsToday, retentionDays, createdAt } = widget;
  const { dailyBudget } = widget.limits;
  const [draft, setDraft] = useState<string>();
  const save = useAction(async () => {
    await execute(SET_BUDGET, { widgetId, dailyBudget: Number(draft) });
    setDraft(undefined);
    onChange();
  });
  const sites = origins.join(', ');
  const remove = useAction(async () => {
    if (!confirm(t.confirmDelete(sites))) return;
    await execute(DELETE_WIDGET, { widgetId });
    onChange();
  });
  const use = t.use(questionsToday, dailyBudget);
  return (
    <section class="card padded stack" aria-label={sites}>
      <header>
        <h2>{sites}</h2>
        <p class="row muted small">
          {questionsToday >= dailyBudget && (
            <Badge tone="warn">{dailyBudget === 0 ? t.paused : t.spent}</Badge>
          )}
          <span>
            {t.public} {scopes.join(', ')} ·
          </span>
          <Time at={createdAt} />
        </p>
      </header>
      <div class="widget-part">
        <p>{t.paste}</p>
        <Snippet text={scriptTag(SERVICE_URL, widgetId)} />
      </div>
      {isOutOfReach(SERVICE_URL, origins) && <Notice tone="warn">{t.local}</Notice>}
      <div class="widget-part">
        <strong>{use}</strong>
        <progress aria-label={use} value={questionsToday} max={Math.max(1, dailyBudget)} />
        <p class="muted small">{t.kept(retentionDays)}</p>
      </div>
      {draft !== undefined && (
        <form class="widget-budget" onSubmit={submitHandler(save.run)}>
          <BudgetField value={draft} onInput={setDraft} />
          <button class="primary" disabled={save.busy}>
            {t.save}
          </button>
        </form>
      )}
      <Failure error={save.error ?? remove.error} />
      <div class="row spread">
        <button
          aria-expanded={draft !== undefined}
          onClick={() => setDraft(draft === undefined ? String(dailyBudget) : undefined)}
        >
          {draft === undefined ? t.changeBudget : t.cancel}
        </button>
        <button class="danger" disabled={remove.busy} onClick={() => remove.run()}>
          {t.delete}
        </button>
      </div>
    </section>
  );
}
