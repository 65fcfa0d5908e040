interface Props {
  label: string;
  /** The text of each value. */
  options: Record<string, string>;
  value: string;
  onChange: (value: string) => void;
}

/** A filter, whose label is only for screen readers. */
export function Select({ label, options, value, onChange }: Props) {
  return (
    <select
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      {Object.entries(options).map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}
