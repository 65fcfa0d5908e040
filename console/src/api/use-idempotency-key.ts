import { useMemo } from 'preact/hooks';

/** The same for as long as `request` is, so that sending it twice makes one task. */
export function useIdempotencyKey(request: unknown): string {
  // crypto.randomUUID is missing from pages served over plain HTTP.
  return useMemo(
    () => crypto.getRandomValues(new Uint32Array(4)).join('-'),
    [JSON.stringify(request)],
  );
}
