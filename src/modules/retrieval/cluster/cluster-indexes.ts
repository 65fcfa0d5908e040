import { Injectable } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { HOUR } from '../../../common/durations.js';
import { ClusterClient } from './client/cluster-client.js';
import { refusalOf } from './client/cluster-replies.js';
import { ClusterSettings } from './cluster.settings.js';
import { definitionOf } from './entries/index-layout.js';

/** Searches and writes go by an alias, and the index behind it has this after its name. */
const BEHIND_ALIAS = '-data';
const HEALTH_TIMEOUT_MS = 1000;

/** A row of `cluster_indexes`. */
export interface ClusterIndex {
  name: string;
  /** Its name in the cluster. */
  alias: string;
  /** Null for words. */
  dimensions: number | null;
  revision: number;
  generation: number;
}

/** Creates and drops this installation's indexes. Postgres says which there should be. */
@Injectable()
export class ClusterIndexes {
  constructor(
    private readonly db: Database,
    private readonly client: ClusterClient,
    private readonly settings: ClusterSettings,
  ) {}

  all(): Promise<ClusterIndex[]> {
    return this.db.shared.rows(sql`
      SELECT name, concat_ws('-', ${this.settings.prefix}::text, i.id, name) AS alias,
        dimensions, revision, generation
      FROM cluster_indexes, cluster_installation i`);
  }

  async find(name: string): Promise<ClusterIndex | undefined> {
    return (await this.all()).find((index) => index.name === name);
  }

  /** Whether a node answers, and every shard of these indexes has a copy. Null where there is no cluster. */
  async areUp(): Promise<boolean | null> {
    if (!this.settings.isEnabled) return null;
    const path = `/_cluster/health/${await this.ownIndexes()}`;
    return this.client
      .request<{ status: string }>('GET', path, { timeoutMs: HEALTH_TIMEOUT_MS })
      .then(
        ({ status }) => status !== 'red',
        () => false,
      );
  }

  /** Creates the row and the index, unless they exist. The row comes first, so `dropUnwanted` spares it. */
  async ensure(name: string, dimensions: number | null): Promise<ClusterIndex> {
    const index = await this.find(name);
    if (!index) {
      await this.db.statement((tx) =>
        tx.run(sql`
          INSERT INTO cluster_indexes (name, dimensions) VALUES (${name}, ${dimensions})
          ON CONFLICT DO NOTHING`),
      );
      return this.ensure(name, dimensions);
    }
    if (await this.client.request<boolean>('HEAD', `/${index.alias}`)) return index;
    const definition = definitionOf(index.dimensions, this.settings.shards);
    const { error } = await this.client.request<{ error?: { type: string } }>(
      'PUT',
      `/${index.alias}${BEHIND_ALIAS}`,
      { body: { ...definition, aliases: { [index.alias]: {} } }, accept: [400], timeoutMs: 60_000 },
    );
    if (!error) return index;
    if (error.type !== 'resource_already_exists_exception') throw refusalOf(400, error);
    // Another process has just created it, or it came back from a snapshot without its alias.
    await this.client.request('PUT', `/${index.alias}${BEHIND_ALIAS}/_alias/${index.alias}`);
    return index;
  }

  /**
   * Drops the indexes that no process has wanted for a day, such as those of an earlier model or
   * format, and those that a restored database does not know. Resolves to their names.
   */
  async dropUnwanted(wanted: string[]): Promise<string[]> {
    await this.db.transaction(async (tx) => {
      await tx.run(sql`UPDATE cluster_indexes SET wanted_at = now() WHERE name = ANY(${wanted})`);
      await tx.run(sql`DELETE FROM cluster_indexes WHERE wanted_at < now() - interval '1 day'`);
    });
    const held = await this.client.request<object>('GET', `/${await this.ownIndexes()}/_alias`);
    const known = (await this.all()).map(({ alias }) => alias + BEHIND_ALIAS);
    const unknown = Object.keys(held).filter((name) => !known.includes(name));
    for (const name of unknown) await this.client.request('DELETE', `/${name}`, { accept: [404] });
    return unknown;
  }

  /**
   * Deleting an entry only marks it, so this writes its segment anew. A shard keeps the entry until
   * its replicas are known to have the deletion, which can take a minute. Resolves to how many went.
   */
  async expunge({ alias }: ClusterIndex): Promise<number> {
    const before = await this.deletedIn(alias);
    if (before === 0) return 0;
    const slow = { timeoutMs: HOUR };
    // A merge keeps what is newer than the last commit, and old files go only with the next one.
    await this.client.request('POST', `/${alias}/_flush`, { ...slow, query: { force: true } });
    const query = { only_expunge_deletes: true, flush: true };
    await this.client.request('POST', `/${alias}/_forcemerge`, { ...slow, query });
    await this.client.request('POST', `/${alias}/_refresh`, slow);
    return Math.max(0, before - (await this.deletedIn(alias)));
  }

  /** A pattern that leaves out the indexes of other installations with the same prefix. */
  private async ownIndexes(): Promise<string> {
    const { id } = await this.db.one<{ id: string }>(sql`SELECT id FROM cluster_installation`);
    return `${this.settings.prefix}-${id}-*`;
  }

  private async deletedIn(alias: string): Promise<number> {
    const { _all } = await this.client.request<{ _all: { total: { docs?: { deleted: number } } } }>(
      'GET',
      `/${alias}/_stats/docs`,
    );
    return _all.total.docs?.deleted ?? 0;
  }
}
