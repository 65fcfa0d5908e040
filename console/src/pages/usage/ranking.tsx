import { Empty } from '../../ui/notices';
import { integer, languageOf } from '../../ui/formatting';
import { t } from './texts';

interface Props {
  /** The largest first. A row with no value has no bar. */
  rows: { label: string; note: string; value?: number }[];
  hasMore: boolean;
  empty: string;
}

/** A bar chart that is also a list, so that it reads without its bars. */
export function Ranking({ rows, hasMore, empty }: Props) {
  if (rows.length === 0) return <Empty>{empty}</Empty>;
  return (
    <>
      <ol class="ranking">
        {rows.map(({ label, note, value }) => (
          <li key={label + note}>
            <span>
              <bdi lang={languageOf(label)}>{label}</bdi> <span class="muted small">{note}</span>
            </span>
            {value !== undefined && (
              <>
                <strong>{integer(value)}</strong>
                <svg
                  aria-hidden
                  viewBox={`0 0 ${rows[0]?.value ?? 1} 1`}
                  preserveAspectRatio="none"
                >
                  <rect width={value} height={1} />
                </svg>
              </>
            )}
          </li>
        ))}
      </ol>
      {hasMore && <p class="muted small">{t.more(rows.length)}</p>}
    </>
  );
}
