import { useState } from 'preact/hooks';

type Kept<Value> = Partial<Record<string, Value>> | null;

/** State that is kept with the browser's history entry, so Back, Forward and a reload find it again. */
export function useHistoryState<Value>(name: string, initial: Value) {
  const [value, setValue] = useState((history.state as Kept<Value>)?.[name] ?? initial);
  function remember(next: Value) {
    history.replaceState({ ...(history.state as Kept<unknown>), [name]: next }, '');
    setValue(next);
  }
  return [value, remember] as const;
}
