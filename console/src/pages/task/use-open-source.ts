import { useEffect, useRef, useState } from 'preact/hooks';

const inHistory = () => (history.state as { source?: number } | null)?.source;

/**
 * Which passage the source panel shows. An open panel is one entry of the browser's history, so
 * Back closes it. However it closes, the focus returns to what opened it.
 */
export function useOpenSource() {
  const [index, setIndex] = useState(inHistory);
  const opener = useRef<Element | null>(null);
  const closing = useRef(false);

  function open(source: number) {
    opener.current = document.activeElement;
    history[inHistory() === undefined ? 'pushState' : 'replaceState']({ source }, '');
    setIndex(source);
  }

  // Going back takes a moment, and a second Escape meanwhile would leave the page.
  function close() {
    if (closing.current || inHistory() === undefined) return;
    closing.current = true;
    history.back();
  }

  useEffect(() => {
    const mounted = new AbortController();
    const follow = () => {
      closing.current = false;
      setIndex(inHistory());
      if (inHistory() === undefined && opener.current instanceof HTMLElement)
        opener.current.focus();
    };
    const closeOnEscape = ({ key, isComposing }: KeyboardEvent) => {
      if (key === 'Escape' && !isComposing) close();
    };
    addEventListener('popstate', follow, { signal: mounted.signal });
    addEventListener('keydown', closeOnEscape, { signal: mounted.signal });
    return () => mounted.abort();
  }, []);

  return { index, open, close };
}
