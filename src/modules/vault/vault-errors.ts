import { OperatorError } from '../../common/operator-error.js';

/** The medium failed, so nothing is known about what it holds. Trying again may help. */
export class VaultUnreachable extends OperatorError {
  constructor(location: string, reason: string) {
    super(`The vault at ${location} cannot be reached: ${reason}.`);
  }
}

/** The medium answered, and what is there is not the vault that was expected. */
export class WrongVault extends OperatorError {}

export class DamagedObject extends OperatorError {
  constructor(
    readonly path: string,
    readonly damage: 'missing' | 'corrupt',
  ) {
    super(`The vault's object ${path} is ${damage}.`);
  }
}
