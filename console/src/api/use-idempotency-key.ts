import { useMemo } from 'preact/hooks';

/** A key that changes only when `request` does, so that sending a request twice makes one task. */
export function useIdempotencyKey(request: unknown): string {
  // crypto.randomUUID is missing from pages served over plain HTTP.
  return useMemo(
    () => crypto.getRandomValues(new Uint32Array(4)).join('-'),
    [JSON.stringify(request)],
  );
}
