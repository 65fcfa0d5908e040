import { OperatorError } from '../../common/operator-error.js';
import { Problem } from '../../common/problem.js';

/** The base class of vault errors. They delay archiving, and never an answer. */
export class VaultFault extends OperatorError {}

/** The storage failed, so nothing is known about what it holds. Trying again may help. */
export class VaultUnreachable extends VaultFault {
  constructor(location: string, reason: string) {
    super(`The vault at ${location} cannot be reached: ${reason}.`);
  }
}

/** The storage replied, but does not hold the expected vault. */
export class WrongVault extends VaultFault {}

export class DamagedObject extends VaultFault {
  constructor(
    readonly path: string,
    readonly damage: 'missing' | 'corrupt',
    advice?: string,
  ) {
    super([`The vault's object ${path} is ${damage}.`, advice].filter(Boolean).join(' '));
  }
}

/**
 * Converts a `VaultFault` to a 503 with no details, since its message names paths. Other errors are
 * returned unchanged.
 */
export function asOutage(error: unknown): unknown {
  if (!(error instanceof VaultFault)) return error;
  const detail = 'The vault cannot be used. `footnote vault status` and `scrub` say why.';
  return new Problem(503, 'VAULT_UNAVAILABLE', detail);
}
