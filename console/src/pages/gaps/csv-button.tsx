import { download } from '../../api/download';
import { useAction } from '../../api/use-action';
import { Failure } from '../../ui/notices';
import { t } from './texts';

interface Props {
  scope: string;
  table: string;
  days?: number;
}

export function CsvButton({ scope, table, days }: Props) {
  const query = new URLSearchParams({ table, ...(days && { days: String(days) }) });
  const path = `v1/corpora/${encodeURIComponent(scope)}/usage/csv?${query}`;
  const save = useAction(() => download(path, `${scope}-${table}.csv`));
  return (
    <>
      <button class="quiet" disabled={save.busy} onClick={() => save.run()}>
        {t.csv}
      </button>
      <Failure error={save.error} />
    </>
  );
}
