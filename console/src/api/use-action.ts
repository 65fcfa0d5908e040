import { useRef, useState } from 'preact/hooks';

export interface Action<Args extends unknown[]> {
  /** Does nothing while an earlier call is under way. */
  run: (...args: Args) => void;
  busy: boolean;
  error?: Error;
}

export function useAction<Args extends unknown[]>(
  action: (...args: Args) => Promise<unknown>,
): Action<Args> {
  const [state, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false });
  const running = useRef(false);
  const finish = (error?: unknown) => {
    running.current = false;
    setState({ busy: false, error: error as Error | undefined });
  };
  const run = (...args: Args) => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    action(...args).then(() => finish(), finish);
  };
  return { ...state, run };
}
