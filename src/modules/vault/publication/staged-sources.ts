import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database, sql } from '../../../common/database/index.js';
import { sha256 } from '../../../common/hashing.js';
import type { VaultSource } from '../entities/vault-source.entity.js';
import type { ProjectVault } from '../format/project-vault.js';
import { damageOf } from '../format/sealed-store.js';

/** A source that many reports quote is read back this often, and not for each of them. */
const TRUSTED_FOR_MS = 300_000;

export interface SourcesAtHand {
  /** By hash: what the vault still needs. */
  staged: Map<string, Buffer>;
  /** Neither staged nor whole in the vault. */
  lost: string[];
}

@Injectable()
export class StagedSources {
  private readonly verified = new LRUCache<string, true>({ max: 50_000, ttl: TRUSTED_FOR_MS });

  constructor(private readonly db: Database) {}

  async gather(project: ProjectVault, hashes: string[]): Promise<SourcesAtHand> {
    const rows = await this.db.rows<Omit<VaultSource, 'projectId'>>(sql`
      SELECT sha256, staged_text FROM vault_sources
      WHERE project_id = ${project.projectId} AND sha256 = ANY(${hashes})`);
    const staged = new Map<string, Buffer>();
    const lost = new Set(hashes);
    await Promise.all(
      rows.map(async ({ sha256: hash, stagedText }) => {
        const isWhole = stagedText ? sha256(stagedText) === hash : await this.isIn(project, hash);
        if (!isWhole) return;
        lost.delete(hash);
        if (stagedText) staged.set(hash, stagedText);
      }),
    );
    return { staged, lost: [...lost] };
  }

  private async isIn(project: ProjectVault, hash: string): Promise<boolean> {
    const key = `${project.projectId}/${hash}`;
    if (this.verified.has(key)) return true;
    if (await damageOf(project.blobs.readSource(hash))) return false;
    this.verified.set(key, true);
    return true;
  }
}
