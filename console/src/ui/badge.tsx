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

/** A code with no tone of its own is plain. */
export function labelsOf<Code extends string>(
  names: Record<Code, string>,
  tones: Partial<Record<NoInfer<Code>, Tone>>,
): Labels {
  const codes = Object.keys(names) as Code[];
  return Object.fromEntries(codes.map((code) => [code, [names[code], tones[code] ?? 'plain']]));
}
