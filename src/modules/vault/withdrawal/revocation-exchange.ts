import { Injectable } from '@nestjs/common';
import { Database } from '../../../common/database/index.js';
import { type RevocationHandler, type Revocation, RevocationLog } from '../../audit/index.js';
import { VaultConnection } from '../vault-connection.js';

/** Keeps the revocations of the database and of the vault the same, so that either can be lost. */
@Injectable()
export class RevocationExchange {
  constructor(
    private readonly db: Database,
    private readonly connection: VaultConnection,
    private readonly log: RevocationLog,
  ) {}

  async writeOut(): Promise<void> {
    for (let due; (due = await this.log.unwritten()).length > 0;) await this.write(due);
  }

  /**
   * Applies in order those that the database does not know, and resolves to how many there were.
   * One of a kind that only a newer Footnote knows is left for it. Those that the vault lacks,
   * such as all after it was replaced, are left for `writeOut`.
   */
  async takeIn(replayers: RevocationHandler[]): Promise<number> {
    const { revocations } = await this.connection.confirmed();
    const stored = new Set(await revocations.ids());
    const known = new Set(await this.log.ids());
    const lacking = [...known].filter((id) => !stored.has(id));
    if (lacking.length > 0) await this.db.statement((tx) => this.log.markUnwritten(tx, lacking));

    const missed = await Promise.all(
      [...stored].filter((id) => !known.has(id)).map((id) => revocations.read(id)),
    );
    let taken = 0;
    for (const revocation of missed.sort((a, b) => (a.at + a.id < b.at + b.id ? -1 : 1))) {
      const replayer = replayers.find(({ kind }) => kind === revocation.kind);
      if (replayer && (await this.log.replayFromVault(revocation, replayer))) taken++;
    }
    return taken;
  }

  /** Reads back those last read before `time`. Resolves to the paths that it had to write again. */
  async mend(time: Date): Promise<string[]> {
    const due = await this.log.writtenBefore(time);
    if (due.length === 0) return [];
    const { revocations } = await this.connection.confirmed();
    const damaged = await revocations.damaged(due.map(({ id }) => id));
    await this.write(due);
    return damaged.map(({ path }) => path);
  }

  private async write(revocations: Revocation[]): Promise<void> {
    const vault = await this.connection.confirmed();
    await vault.revocations.write(revocations);
    await vault.confirmIdentity();
    const ids = revocations.map(({ id }) => id);
    await this.db.statement((tx) => this.log.markWritten(tx, ids));
  }
}
