import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Finding } from '../../../common/scan.js';

/**
 * Something that a scan repaired, pruned or escalated. Finding the same thing again updates its
 * row.
 */
@Entity('findings')
export class FindingRow implements Finding {
  @PrimaryColumn('text', { name: 'id' })
  findingId!: string;

  @Column('text')
  scan!: string;

  @Column('text')
  resource!: string;

  @Column('text')
  outcome!: Finding['outcome'];

  @Column('text')
  detail!: string;

  @Column('timestamptz')
  firstSeenAt!: Date;

  @Column('timestamptz')
  lastSeenAt!: Date;
}
