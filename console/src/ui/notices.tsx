import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { isRetryable, type Query } from '../api/use-query';
import type { Tone } from './badge';
import { describeFailure } from './describe-failure';
import { t } from './texts';

interface NoticeProps {
  tone: Tone;
  /** What the notice reports. Each new one scrolls it into view. */
  about?: unknown;
  children: ComponentChildren;
}

export function Notice({ tone, about, children }: NoticeProps) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (about) box.current?.scrollIntoView({ block: 'nearest' });
  }, [about]);
  return (
    <div ref={box} class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      {children}
    </div>
  );
}

/** The failure of something that the user did. */
export function Failure({ error }: { error?: Error }) {
  return error ? (
    <Notice tone="bad" about={error}>
      {describeFailure(error)}
    </Notice>
  ) : null;
}

/** Shows that a query is loading or has failed, and nothing once it has succeeded. */
export function Pending({ query: { data, error } }: { query: Query<unknown> }) {
  if (error) {
    return (
      <div class="in-sight">
        <Notice tone={isRetryable(error) ? 'warn' : 'bad'}>
          {describeFailure(error)}
          {isRetryable(error) && ` ${t.tryingAgain}`}
        </Notice>
      </div>
    );
  }
  return data ? null : (
    <p class="loading" role="status">
      {t.loading}
    </p>
  );
}

export function Empty({ children }: { children: ComponentChildren }) {
  return <p class="empty">{children}</p>;
}
