import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database, sql } from '../../../common/database/index.js';
import { sha256 } from '../../../common/hashing.js';
import type { VaultSource } from '../entities/vault-source.entity.js';
import type { ProjectVault } from '../format/project-vault.js';
import { damageOf } from '../format/sealed-store.js';

/** A source that many reports quote is read back this often, and not once for each report. */
const VERIFIED_TTL_MS = 300_000;

export interface GatheredSources {
  /** The texts that the vault does not have yet, by hash. */
  staged: Map<string, Buffer>;
  /** The hashes of those that are neither staged nor intact in the vault. */
  lost: string[];
}

/** Gathers the source texts that a batch needs, and checks those that the vault already has. */
@Injectable()
export class StagedSources {
  private readonly verified = new LRUCache<string, true>({ max: 50_000, ttl: VERIFIED_TTL_MS });

  constructor(private readonly db: Database) {}

  async gather(project: ProjectVault, hashes: string[]): Promise<GatheredSources> {
    const rows = await this.db.rows<Omit<VaultSource, 'projectId'>>(sql`
      SELECT sha256, staged_text FROM vault_sources
      WHERE project_id = ${project.projectId} AND sha256 = ANY(${hashes})`);
    const staged = new Map<string, Buffer>();
    const lost = new Set(hashes);
    await Promise.all(
      rows.map(async ({ sha256: hash, stagedText }) => {
        const isIntact = stagedText
          ? sha256(stagedText) === hash
          : await this.isInVault(project, hash);
        if (!isIntact) return;
        lost.delete(hash);
        if (stagedText) staged.set(hash, stagedText);
      }),
    );
    return { staged, lost: [...lost] };
  }

  private async isInVault(project: ProjectVault, hash: string): Promise<boolean> {
    const key = `${project.projectId}/${hash}`;
    if (this.verified.has(key)) return true;
    if (await damageOf(project.blobs.readSource(hash))) return false;
    this.verified.set(key, true);
    return true;
  }
}
