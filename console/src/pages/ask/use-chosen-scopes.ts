import { useStored } from '../../use-stored';

export const MAX_SCOPES = 20;

/** What is kept is the scopes that this user left out, so a new scope starts ticked. */
export function useChosenScopes(scopes: string[]) {
  const [leftOut, setLeftOut] = useStored<string[] | null>(localStorage, 'left out', null);
  const chosen = leftOut
    ? scopes.filter((scope) => !leftOut.includes(scope))
    : scopes.slice(0, MAX_SCOPES);
  function toggle(toggled: string) {
    setLeftOut(scopes.filter((scope) => chosen.includes(scope) === (scope === toggled)));
  }
  return { chosen, toggle };
}
