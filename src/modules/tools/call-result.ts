/** `failed` means that the call certainly had no effect. Anything less certain is `unknown`. */
export type CallResult =
  { status: 'succeeded'; output: unknown } | { status: 'failed' | 'unknown'; code: string };
