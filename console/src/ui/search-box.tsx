import { useEffect, useState } from 'preact/hooks';

const TYPING_PAUSE_MS = 250;
const MAX_LENGTH = 200;

interface Props {
  label: string;
  value: string;
  onSearch: (words: string) => void;
}

/** Searches once the typing pauses. */
export function SearchBox({ label, value, onSearch }: Props) {
  const [typed, setTyped] = useState(value);
  useEffect(() => {
    if (typed.trim() === value) return;
    const timer = setTimeout(() => onSearch(typed.trim()), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      maxLength={MAX_LENGTH}
      value={typed}
      onInput={(event) => setTyped(event.currentTarget.value)}
    />
  );
}
