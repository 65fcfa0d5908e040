import type { ComponentChildren } from 'preact';
import { useScopes } from '../../api/use-scopes';
import { navigate } from '../../route';
import { Empty, Pending } from '../../ui/notices';
import { PageHeader } from '../../ui/page-header';
import { Select } from '../../ui/select';
import { t } from './texts';

interface Props {
  /** The section, whose address is `#/path/scope`. */
  path: string;
  /** By default the first. */
  scope?: string;
  title: string;
  intro: string;
  filters: ComponentChildren;
  children: (scope: string) => ComponentChildren;
}

/** A page about one scope, with a way to choose it. */
export function ScopePage({ path, scope, title, intro, filters, children }: Props) {
  const scopes = useScopes();
  const names = scopes.data?.map((it) => it.scope) ?? [];
  const current = scope ?? names[0];
  return (
    <div class="stack">
      <PageHeader title={title} intro={intro}>
        {current && (
          <>
            <Select
              label={t.scope}
              options={Object.fromEntries([...names, current].map((name) => [name, name]))}
              value={current}
              onChange={(name) => navigate(path, name)}
            />
            {filters}
          </>
        )}
      </PageHeader>
      <Pending query={scopes} />
      {scopes.data && (current ? children(current) : <Empty>{t.noScopes}</Empty>)}
    </div>
  );
}
