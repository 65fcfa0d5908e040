import { OperatorError } from '../../common/operator-error.js';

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
  ) {
    super(`The vault's object ${path} is ${damage}.`);
  }
}
