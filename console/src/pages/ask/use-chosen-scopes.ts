import { useStored } from '../../use-stored';

export const MAX_SCOPES = 20;

/** The scopes to search. Only the unticked ones are stored, so a new scope starts ticked. */
export function useChosenScopes(scopes: string[]) {
  const [unticked, setUnticked] = useStored<string[] | null>(localStorage, 'left out', null);
  const chosen = unticked
    ? scopes.filter((scope) => !unticked.includes(scope))
    : scopes.slice(0, MAX_SCOPES);
  function toggle(toggled: string) {
    setUnticked(scopes.filter((scope) => chosen.includes(scope) === (scope === toggled)));
  }
  return { chosen, toggle };
}
