import { useState } from 'preact/hooks';
import { useAction } from '../../api/use-action';
import { useScopes } from '../../api/use-scopes';
import { textFor } from '../../language';
import { Field } from '../../ui/field';
import { Failure } from '../../ui/notices';
import { submitHandler } from '../../ui/submit-handler';
import { createSource, editSource, valuesOf } from './save-source';
import { accessOf, type FieldName, FIELDS, LISTS, type Values } from './source-fields';
import type { Source } from './sources.query';
import { t } from './texts';

const SECRETS = ['token', 'secretAccessKey', 'sessionToken'];
const MANY_LINES = [...LISTS, 'sshKey', 'labels'];

interface Props {
  /** Without it, the form adds one. */
  source?: Source;
  onSaved: (sourceId: string) => void;
  onCancel?: () => void;
}

export function SourceForm({ source: latest, onSaved, onCancel }: Props) {
  const [source] = useState(latest);
  const scopes = useScopes().data ?? [];
  const [values, setValues] = useState<Values>(source ? valuesOf(source) : { schedule: 'daily' });
  const [kind, setKind] = useState<string | undefined>(source?.kind);
  const [dropCredentials, setDropCredentials] = useState(false);
  const access = accessOf(values.url?.trim() ?? '', kind);
  const { place, credentials, more } = FIELDS[access];
  const save = useAction(async () =>
    onSaved(
      await (source
        ? editSource(source, values, access, dropCredentials)
        : createSource(values, access)),
    ),
  );

  const bound = (name: keyof Values) => ({
    value: values[name] ?? '',
    onInput: ({ currentTarget: { value } }: { currentTarget: { value: string } }) =>
      setValues((earlier) => ({ ...earlier, [name]: value })),
  });
  // Spell checkers send text away, and a password manager would offer the curator's own key.
  const plain = { spellcheck: false, autocomplete: 'off' };
  const field = (name: FieldName | 'acl' | 'labels') => (
    <Field
      key={name}
      label={t.fields[name]}
      hint={name === 'acl' && source ? t.form.emptyAcl : textFor(t.hints, name)}
    >
      {MANY_LINES.includes(name) ? (
        <textarea rows={3} {...plain} {...bound(name)} />
      ) : SECRETS.includes(name) ? (
        <input type="password" autocomplete="new-password" {...bound(name)} />
      ) : (
        <input {...plain} {...bound(name)} />
      )}
    </Field>
  );
  const schedules = [...new Set([...Object.keys(t.schedules), source?.schedule ?? 'daily'])];

  return (
    <form class="card padded stack source-form" onSubmit={submitHandler(save.run)}>
      <h2>{source ? t.form.edit : t.form.add}</h2>
      <Field label={t.fields.url} hint={t.hints.url}>
        <input required placeholder="https://docs.example.com/" {...plain} {...bound('url')} />
      </Field>
      <div class="fields">
        {!source && (
          <Field label={t.fields.scope} hint={t.hints.scope}>
            <input required list="source-scopes" {...plain} {...bound('scope')} />
          </Field>
        )}
        {!source && (access === 'git' || access === 'website') && (
          <Field label={t.fields.kind}>
            <select value={access} onChange={(event) => setKind(event.currentTarget.value)}>
              <option value="website">{t.kinds.website}</option>
              <option value="git">{t.kinds.git}</option>
            </select>
          </Field>
        )}
        <Field label={t.fields.schedule}>
          <select {...bound('schedule')}>
            {schedules.map((schedule) => (
              <option key={schedule} value={schedule}>
                {textFor(t.schedules, schedule) ?? t.every(schedule)}
              </option>
            ))}
          </select>
        </Field>
        {place.map(field)}
      </div>
      <datalist id="source-scopes">
        {scopes.map(({ scope }) => (
          <option key={scope} value={scope} />
        ))}
      </datalist>
      <details open={access === 'ssh' || access === 's3'}>
        <summary>{t.fields.credentials}</summary>
        <div class="stack">
          <p class="muted small">
            {source?.credentials.length ? t.form.keptCredentials : t.form.aboutCredentials}
          </p>
          <div class="fields">{credentials.map(field)}</div>
          {!!source?.credentials.length && (
            <label class="choice">
              <input
                type="checkbox"
                checked={dropCredentials}
                onChange={(event) => setDropCredentials(event.currentTarget.checked)}
              />
              {t.form.dropCredentials}
            </label>
          )}
        </div>
      </details>
      <details>
        <summary>{t.form.more}</summary>
        <div class="fields">{([...more, 'acl', 'labels'] as const).map(field)}</div>
      </details>
      <Failure error={save.error} />
      <div class="row">
        <button class="primary" disabled={save.busy}>
          {source ? t.form.save : t.form.addAndSync}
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
