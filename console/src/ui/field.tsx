import type { ComponentChildren } from 'preact';

interface Props {
  label: string;
  hint?: string;
  /** One input, select or textarea. */
  children: ComponentChildren;
}

export function Field({ label, hint, children }: Props) {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
      {hint && <small class="muted small">{hint}</small>}
    </label>
  );
}
