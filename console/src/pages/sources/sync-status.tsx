import { language, textFor } from '../../language';
import { Badge, type Tone } from '../../ui/badge';
import { Notice } from '../../ui/notices';
import { integer } from '../../ui/formatting';
import type { Sync } from './sources.query';
import { t } from './texts';

const TONES: Record<string, Tone> = {
  succeeded: 'good',
  partly: 'warn',
  needs_confirmation: 'warn',
  held: 'warn',
  blocked: 'bad',
  failed: 'bad',
};
const COUNTED = ['added', 'changed', 'retired', 'unchanged', 'failed'] as const;

export function statusOf({ status, versionStatus, counts }: Sync): string {
  if (versionStatus === 'held' || versionStatus === 'blocked') return versionStatus;
  return status === 'succeeded' && counts.failed > 0 ? 'partly' : status;
}

export function SyncBadge({ sync }: { sync: Sync }) {
  const status = statusOf(sync);
  return <Badge tone={textFor(TONES, status)}>{textFor(t.statuses, status) ?? status}</Badge>;
}

export function SyncProgress({ sync: { step, done, total } }: { sync: Sync }) {
  const label = textFor(t.steps, step) ?? t.statuses.queued;
  return (
    <span class="row small">
      {total > 0 ? (
        <progress aria-label={label} max={total} value={done} />
      ) : (
        <progress aria-label={label} />
      )}
      {label} {total > 0 && t.progress(integer(done), integer(total))}
    </span>
  );
}

/** Such as "3 added · 120 unchanged". */
export function countsOf({ counts }: Sync): string {
  const some = COUNTED.filter((name) => counts[name] > 0);
  return some.map((name) => t.counted(integer(counts[name]), t.outcomes[name])).join(' · ');
}

/** The service's own words name the page or the host. They are English. */
export function SyncError({ sync: { error, status, counts } }: { sync: Sync }) {
  if (!error) return null;
  if (status === 'needs_confirmation' && error.code === 'RETIREMENT_UNCONFIRMED') {
    return <Notice tone="warn">{t.held(integer(counts.retired))}</Notice>;
  }
  return (
    <Notice tone={status === 'failed' ? 'bad' : 'warn'}>
      {textFor(t.failures, error.code)} {t.nothingChanged}
      <p class={language === 'en' ? '' : 'small'} lang="en">
        {error.message}
      </p>
    </Notice>
  );
}
