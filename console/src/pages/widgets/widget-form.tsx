import { useState } from 'preact/hooks';
import { DEFAULT_LIMITS } from '../../../../src/modules/widgets/limits/widget-limits.js';
import { execute } from '../../api/graphql';
import { useAction } from '../../api/use-action';
import { useScopes } from '../../api/use-scopes';
import { link } from '../../route';
import { Field } from '../../ui/field';
import { Empty, Failure, Notice, Pending } from '../../ui/notices';
import { submitHandler } from '../../ui/submit-handler';
import { BudgetField } from './budget-field';
import { t } from './texts';
import { CREATE_WIDGET } from './widgets.query';

interface Props {
  offered?: string;
  onCreated: () => void;
  onCancel?: () => void;
}

/** People paste the address of a page, or leave out the scheme. */
function originOf(address: string): string {
  const url = address.includes('://') ? address : `https://${address}`;
  const origin = URL.canParse(url) ? new URL(url).origin : '';
  if (!/^https?:[^*%]+$/.test(origin)) throw new Error(t.notASite(address));
  return origin;
}

/** No scope is ticked unless the user came from it, since a tick publishes it. */
export function WidgetForm({ offered, onCreated, onCancel }: Props) {
  const known = useScopes();
  const [ticked, setTicked] = useState(offered ? [offered] : []);
  const [sites, setSites] = useState('');
  const [budget, setBudget] = useState(String(DEFAULT_LIMITS.dailyBudget));
  const names = known.data?.map(({ scope }) => scope);
  const scopes = ticked.filter((scope) => names?.includes(scope));
  const create = useAction(async () => {
    const origins = (sites.match(/[^\s,，]+/g) ?? []).map(originOf);
    const limits = { dailyBudget: Number(budget) };
    await execute(CREATE_WIDGET, { input: { scopes, origins, limits } });
    onCreated();
  });
  const toggle = (scope: string) =>
    setTicked(scopes.includes(scope) ? scopes.filter((it) => it !== scope) : [...scopes, scope]);

  if (!names) return <Pending query={known} />;
  if (names.length === 0) {
    return (
      <Empty>
        {t.noScopes} <a href={link('sources')}>{t.addSource}</a>
      </Empty>
    );
  }
  return (
    <form class="card padded stack" aria-label={t.another} onSubmit={submitHandler(create.run)}>
      <h2>{t.another}</h2>
      <fieldset class="row">
        <legend>{t.scopes}</legend>
        {names.map((scope) => (
          <label key={scope} class="choice chip">
            <input
              type="checkbox"
              checked={scopes.includes(scope)}
              onChange={() => toggle(scope)}
            />
            {scope}
          </label>
        ))}
      </fieldset>
      <div class="fields">
        <Field label={t.origins} hint={t.originsHint}>
          <textarea
            required
            rows={2}
            spellcheck={false}
            placeholder="https://docs.example.com"
            value={sites}
            onInput={({ currentTarget }) => setSites(currentTarget.value)}
          />
        </Field>
        <BudgetField value={budget} onInput={setBudget} />
      </div>
      <Notice tone="warn">
        <strong>{t.becomesPublic}</strong> {t.whoReads(scopes)}
      </Notice>
      <Failure error={create.error} />
      <div class="row">
        <button class="primary" disabled={create.busy || scopes.length === 0}>
          {t.create}
        </button>
        {onCancel && (
          <button type="button" onClick={onCancel}>
            {t.cancel}
          </button>
        )}
      </div>
    </form>
  );
}
