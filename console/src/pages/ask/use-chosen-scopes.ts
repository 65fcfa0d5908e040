import { useState } from 'preact/hooks';

const STORED_AS = 'footnote.scopes';
const MAX_SCOPES = 20;

/** At first all that one task can take, and afterwards what this browser last chose. */
export function useChosenScopes(scopes: string[]) {
  const [chosen, setChosen] = useState(() => {
    const last = localStorage.getItem(STORED_AS)?.split(',') ?? [];
    const remaining = scopes.filter((scope) => last.includes(scope));
    return remaining.length > 0 ? remaining : scopes.slice(0, MAX_SCOPES);
  });
  function toggle(scope: string) {
    const next = chosen.includes(scope)
      ? chosen.filter((each) => each !== scope)
      : [...chosen, scope];
    localStorage.setItem(STORED_AS, next.join(','));
    setChosen(next);
  }
  return { chosen, toggle };
}
