export type Tone = 'good' | 'warn' | 'bad' | 'plain';

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: string }) {
  return <span class={`badge ${tone}`}>{children}</span>;
}

export type Labels = Partial<Record<string, [label: string, tone: Tone]>>;

/** A code that a newer service has added shows as it is. */
export function CodeBadge({ code, labels }: { code: string; labels: Labels }) {
  const [label, tone] = labels[code] ?? [code];
  return <Badge tone={tone}>{label}</Badge>;
}
