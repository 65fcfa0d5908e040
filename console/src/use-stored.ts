import { useState } from 'preact/hooks';
import { useCaller } from './caller';

/** State that the browser keeps for this user of this project, and shows to no other. */
export function useStored<Value>(storage: Storage, name: string, initial: Value) {
  const { projectId, subject } = useCaller();
  const key = `footnote.${JSON.stringify([projectId, subject, name])}`;
  const [value, setValue] = useState(() => {
    const stored = storage.getItem(key);
    return stored === null ? initial : (JSON.parse(stored) as Value);
  });
  function store(next: Value) {
    setValue(next);
    try {
      if (next === initial) storage.removeItem(key);
      else storage.setItem(key, JSON.stringify(next));
    } catch {
      // A full storage must not stop anyone from typing.
    }
  }
  return [value, store] as const;
}

/** Text that outlasts a change of page, a reload and an expired session, but not the tab. */
export function useDraft(name: string) {
  return useStored<string>(sessionStorage, `draft ${name}`, '');
}
