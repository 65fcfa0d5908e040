type Interceptor = (name: string, subject: string | undefined) => Promise<void>;

let interceptor: Interceptor | undefined;

/**
 * A named place where a test can make the process fail, pause or die. No setting or route arms
 * one: only code preloaded into the process can, and that code ships with the tests alone.
 */
export function faultPoint(name: string, subject?: string): Promise<void> | undefined {
  return interceptor?.(name, subject);
}

export function interceptFaultPoints(next: Interceptor): void {
  interceptor = next;
}
