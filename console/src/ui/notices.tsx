import type { ComponentChildren } from 'preact';
import { ApiError } from '../api/http';
import type { Query } from '../api/use-query';
import type { Tone } from './badge';

export function Notice({ tone, children }: { tone: Tone; children: ComponentChildren }) {
  return (
    <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      {children}
    </div>
  );
}

export function Failure({ error }: { error?: Error }) {
  return error ? <Notice tone="bad">{error.message}</Notice> : null;
}

/** Whatever stands between a query and its data. It shows nothing once all is well. */
export function Pending({ query: { data, error } }: { query: Query<unknown> }) {
  if (error instanceof ApiError && error.transient) {
    return <Notice tone="warn">{error.message} Trying again…</Notice>;
  }
  if (error) return <Failure error={error} />;
  return data ? null : (
    <p class="loading" role="status">
      Loading…
    </p>
  );
}

export function Empty({ children }: { children: ComponentChildren }) {
  return <p class="empty">{children}</p>;
}
