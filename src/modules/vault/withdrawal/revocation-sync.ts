import { Injectable } from '@nestjs/common';
import { Database } from '../../../common/database/index.js';
import { type RevocationHandler, type Revocation, RevocationLog } from '../../audit/index.js';
import { VaultConnection } from '../vault-connection.js';

/** Synchronises revocations between the database and the vault, so that either can be lost. */
@Injectable()
export class RevocationSync {
  constructor(
    private readonly db: Database,
    private readonly connection: VaultConnection,
    private readonly log: RevocationLog,
  ) {}

  async push(): Promise<void> {
    for (let due; (due = await this.log.unwritten()).length > 0;) await this.write(due);
  }

  /**
   * Applies, in order, the vault's revocations that the database does not know, and resolves to
   * their number. It skips kinds that only a newer Footnote knows. Those that the vault lacks, as
   * after it was replaced, are marked for `push`.
   */
  async pull(replayers: RevocationHandler[]): Promise<number> {
    const { revocations } = await this.connection.openVerified();
    const stored = new Set(await revocations.ids());
    const known = new Set(await this.log.ids());
    const missingFromVault = [...known].filter((id) => !stored.has(id));
    if (missingFromVault.length > 0)
      await this.db.statement((tx) => this.log.markUnwritten(tx, missingFromVault));

    const missed = await Promise.all(
      [...stored].filter((id) => !known.has(id)).map((id) => revocations.read(id)),
    );
    let applied = 0;
    for (const revocation of missed.sort((a, b) => (a.at + a.id < b.at + b.id ? -1 : 1))) {
      const replayer = replayers.find(({ kind }) => kind === revocation.kind);
      if (replayer && (await this.log.replayFromVault(revocation, replayer))) applied++;
    }
    return applied;
  }

  /**
   * Verifies the revocations that were last checked before `time`. Resolves to the paths that had
   * to be rewritten.
   */
  async repair(time: Date): Promise<string[]> {
    const due = await this.log.writtenBefore(time);
    if (due.length === 0) return [];
    const { revocations } = await this.connection.openVerified();
    const damaged = await revocations.damaged(due.map(({ id }) => id));
    await this.write(due);
    return damaged.map(({ path }) => path);
  }

  private async write(revocations: Revocation[]): Promise<void> {
    const vault = await this.connection.openVerified();
    await vault.revocations.write(revocations);
    await vault.confirmIdentity();
    const ids = revocations.map(({ id }) => id);
    await this.db.statement((tx) => this.log.markWritten(tx, ids));
  }
}
