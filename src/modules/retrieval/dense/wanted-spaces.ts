import { Injectable } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { type EmbeddingEndpoint, Releases } from '../../policy/index.js';
import { spaceOf } from './embedding-space.js';

@Injectable()
export class WantedSpaces {
  constructor(
    private readonly db: Database,
    private readonly releases: Releases,
  ) {}

  /** Of the releases that serve, and of the newest one, which needs vectors to be evaluated. */
  async list(): Promise<Map<string, EmbeddingEndpoint>> {
    const newest = await this.db.rows<{ id: string }>(sql`
      SELECT id FROM (SELECT * FROM releases ORDER BY created_at DESC LIMIT 1) newest
      WHERE activated_at IS NULL AND withdrawn_at IS NULL`);
    const candidates = await Promise.all(newest.map(({ id }) => this.releases.load(id)));
    const spaces = new Map<string, EmbeddingEndpoint>();
    for (const { models } of [...(await this.releases.serving()), ...candidates]) {
      const { embedding } = models;
      if (embedding && !spaces.has(spaceOf(embedding))) spaces.set(spaceOf(embedding), embedding);
    }
    return spaces;
  }
}
