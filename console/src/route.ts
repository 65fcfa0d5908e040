import { useEffect, useState } from 'preact/hooks';

export function useHash(): string {
  const [, setSeen] = useState(location.hash);
  useEffect(() => {
    const update = () => setSeen(location.hash);
    addEventListener('hashchange', update);
    update();
    return () => removeEventListener('hashchange', update);
  }, []);
  return location.hash;
}

export function link(...segments: string[]): string {
  return `#/${segments.map(encodeURIComponent).join('/')}`;
}

export function navigate(...segments: string[]): void {
  location.hash = link(...segments);
}

export function segmentsOf(hash: string): string[] {
  try {
    return hash.split('/').slice(1).map(decodeURIComponent);
  } catch {
    return [hash];
  }
}
