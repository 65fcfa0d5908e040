import { Fragment } from 'preact';
import { textFor } from '../../language';
import { link } from '../../route';
import { timeOf } from '../../ui/time';
import type { Source } from './sources.query';
import { t } from './texts';

export function SourceFacts({ source }: { source: Source }) {
  const { scope, kind, options, credentials, acl, labels, schedule, nextSyncAt, lastSuccessAt } =
    source;
  const labelOf = (name: string) => textFor(t.fields, name) ?? name;
  const facts = [
    [t.fields.kind, textFor(t.kinds, kind) ?? kind],
    ...Object.entries(options).map(([name, value]) => [
      labelOf(name),
      [value ?? []].flat().join(', '),
    ]),
    [t.fields.credentials, credentials.map(labelOf).join(', ')],
    [t.fields.acl, acl.join(', ') || t.wholeProject],
    [
      t.fields.labels,
      Object.entries(labels)
        .map((label) => label.join('='))
        .join(', '),
    ],
    [
      t.fields.schedule,
      source.paused ? t.paused : (textFor(t.schedules, schedule) ?? t.every(schedule)),
    ],
    [t.lastSuccess, lastSuccessAt ? timeOf(lastSuccessAt) : t.never],
    [t.nextSync, nextSyncAt && timeOf(nextSyncAt)],
  ];
  return (
    <dl class="facts card padded">
      <dt>{t.fields.scope}</dt>
      <dd>
        <a href={link('documents', scope)}>{scope}</a>
      </dd>
      {facts
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
