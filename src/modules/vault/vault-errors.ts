import { OperatorError } from '../../common/operator-error.js';
import { Problem } from '../../common/problem.js';

/** The vault cannot do its part. That delays archiving, and never an answer. */
export class VaultFault extends OperatorError {}

/** The medium failed, so nothing is known about what it holds. Trying again may help. */
export class VaultUnreachable extends VaultFault {
  constructor(location: string, reason: string) {
    super(`The vault at ${location} cannot be reached: ${reason}.`);
  }
}

/** The medium answered, and what is there is not the vault that was expected. */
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

/** A fault names paths, so a caller learns only that there is one. Other errors pass as they are. */
export function asOutage(error: unknown): unknown {
  if (!(error instanceof VaultFault)) return error;
  const detail = 'The vault cannot be used. `footnote vault status` and `scrub` say why.';
  return new Problem(503, 'VAULT_UNAVAILABLE', detail);
}
