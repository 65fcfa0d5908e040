import type { ComponentChildren } from 'preact';

interface Props {
  title: string;
  /** One sentence on what the page is for. */
  intro?: string;
  /** Filters and actions. */
  children?: ComponentChildren;
}

export function PageHeader({ title, intro, children }: Props) {
  return (
    <header class="page-header">
      <div>
        <h1>{title}</h1>
        {intro && <p class="muted">{intro}</p>}
      </div>
      {children && <div class="row">{children}</div>}
    </header>
  );
}
